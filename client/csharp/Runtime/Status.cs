#nullable enable
using System.Runtime.InteropServices;

namespace Zeno
{
    public enum ClientState
    {
        Connecting,
        Downloading,
        Playing,

        /// <summary>The connection was lost, and the server keeps the player for a while.</summary>
        Reconnecting,

        Ended,
    }

    public enum ClientEnd
    {
        None,
        Left,
        BadOptions,
        Unreachable,
        Refused,
        ServerStopped,
        Dropped,
        Lost,
        BrokenServer,
    }

    public readonly struct ClientStatus
    {
        internal unsafe ClientStatus(in NativeStatus native, Strings strings)
        {
            State = native.State;
            End = native.End;
            Reason = strings.Get(native.Reason);
            ServerName = strings.Get(native.ServerName);
            TickRate = native.TickRate;
            MapBytes = native.MapBytes;
            MapBytesReceived = native.MapBytesReceived;
            MapSerial = native.MapSerial;
            MayTune = native.MayTune != 0;
        }

        public ClientState State { get; }
        public ClientEnd End { get; }

        /// <summary>Why it ended, for a person to read.</summary>
        public string Reason { get; }

        public string ServerName { get; }
        public uint TickRate { get; }
        public ulong MapBytes { get; }
        public ulong MapBytesReceived { get; }

        /// <summary>Rises each time that a map has been loaded.</summary>
        public uint MapSerial { get; }

        public bool MayTune { get; }
    }

    public readonly struct ReplayStatus
    {
        internal unsafe ReplayStatus(in NativeReplayStatus native, Strings strings)
        {
            LengthSeconds = native.LengthSeconds;
            Seconds = native.Seconds;
            Tick = native.Tick;
            TickRate = native.TickRate;
            StartedUnixSeconds = native.StartedUnixSeconds;
            ServerName = strings.Get(native.ServerName);
            Problem = strings.Get(native.Problem);
            MapSerial = native.MapSerial;
            CapsuleRadius = native.CapsuleRadius;
            CapsuleHeight = native.CapsuleHeight;
            MaxSlopeDegrees = native.MaxSlopeDegrees;
            FullHealth = native.FullHealth;
            TimeScale = native.TimeScale;
        }

        public double LengthSeconds { get; }

        /// <summary>The moment shown.</summary>
        public double Seconds { get; }

        public double Tick { get; }
        public uint TickRate { get; }
        public long StartedUnixSeconds { get; }
        public string ServerName { get; }

        /// <summary>Empty, or why some of the match cannot be shown.</summary>
        public string Problem { get; }

        public uint MapSerial { get; }
        public float CapsuleRadius { get; }
        public float CapsuleHeight { get; }
        public float MaxSlopeDegrees { get; }
        public int FullHealth { get; }
        public double TimeScale { get; }
    }

    /// <summary>A setting as it holds for the local player now, with its range.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Rule
    {
        public double Value { get; }
        public double Least { get; }
        public double Most { get; }
        private readonly byte isWhole;

        public bool IsWhole => isWhole != 0;
    }
}
