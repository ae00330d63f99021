#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Zeno
{
    // The C structs that hold pointers, or that the public types present in another shape.

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeOptions
    {
        public byte* Server, Name, Password, Token, ServerKey;
        public byte Spectate;
        public IntPtr Maps;
        public byte Predict;
        public byte* ReproductionDirectory;
        public double ResumeSeconds;
        public Link Link;
        public byte LinkCanChange;
        public ulong LinkSeed;
        public IntPtr Context, BeforeTick, AfterTick, Log;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeStatus
    {
        public ClientState State;
        public ClientEnd End;
        public byte* Reason, ServerName;
        public uint TickRate;
        public ulong MapBytes, MapBytesReceived;
        public uint MapSerial;
        public byte MayTune;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeAbility
    {
        public byte* Name;
        public double CooldownSeconds, SecondsUntilReady;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeEvent
    {
        public MatchEventType Type;
        public long Tick;
        public uint Player, Other, Arrow, Kind;
        public Vec3 Position;
        public ShortText Name, OtherName;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeMap
    {
        public float* Vertices;
        public uint VertexCount;
        public uint* Indices;
        public uint TriangleCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeMessage
    {
        public nuint Size;
        public fixed byte Bytes[Limits.MostMessageBytes];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeScoreRows
    {
        public ScoreRow R0, R1, R2, R3, R4, R5, R6, R7, R8, R9, R10, R11, R12, R13, R14, R15, R16, R17, R18, R19;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal struct NativeScores
    {
        public uint PlayerCount, Count;
        public NativeScoreRows Rows;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeMarker
    {
        public uint Size;
        public byte* Name;
        public Vec3 Position;
        public float YawDegrees;
        public uint PropertyCount;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeProperty
    {
        public uint Size;
        public byte* Key, Text;
        public byte IsNumber;
        public double Number;
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeReplayError
    {
        public fixed byte Message[512];
    }

    [StructLayout(LayoutKind.Sequential)]
    internal unsafe struct NativeReplayStatus
    {
        public double LengthSeconds, Seconds, Tick;
        public uint TickRate;
        public long StartedUnixSeconds;
        public byte* ServerName, Problem;
        public uint MapSerial;
        public float CapsuleRadius, CapsuleHeight, MaxSlopeDegrees;
        public int FullHealth;
        public double TimeScale;
    }
}
