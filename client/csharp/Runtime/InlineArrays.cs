#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Zeno
{
    /// <summary>A name or a label, held in place as UTF-8.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct ShortText
    {
        /// <summary>Room for this many characters holds any such text.</summary>
        public const int Capacity = 32;
        private fixed byte bytes[Capacity];

        /// <summary>Decodes it into <paramref name="buffer"/>, and returns the part that it fills.</summary>
        public readonly Span<char> Decode(Span<char> buffer)
        {
            fixed (byte* start = bytes)
                return Utf8.Decode(start, buffer);
        }

        /// <summary>Compares it with a text, and allocates nothing.</summary>
        public readonly bool Is(ReadOnlySpan<char> text) => Decode(stackalloc char[Capacity]).SequenceEqual(text);

        public override readonly string ToString() => Decode(stackalloc char[Capacity]).ToString();
    }

    /// <summary>A line of chat, held in place as UTF-8.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct ChatText
    {
        /// <summary>Room for this many characters holds any such text.</summary>
        public const int Capacity = Limits.MostTextBytes + 1;
        private fixed byte bytes[Capacity];

        /// <summary>Decodes it into <paramref name="buffer"/>, and returns the part that it fills.</summary>
        public readonly Span<char> Decode(Span<char> buffer)
        {
            fixed (byte* start = bytes)
                return Utf8.Decode(start, buffer);
        }

        /// <summary>Compares it with a text, and allocates nothing.</summary>
        public readonly bool Is(ReadOnlySpan<char> text) => Decode(stackalloc char[Capacity]).SequenceEqual(text);

        public override readonly string ToString() => Decode(stackalloc char[Capacity]).ToString();
    }

    /// <summary>The numbers that the game mode keeps for a player or an entity.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Fields
    {
        public const int Length = 4;
        private fixed int values[Length];

        public readonly int this[int index] => values[Bounds.Check(index, Length)];
    }

    /// <summary>The numbers that the game's step keeps for a player.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Vars
    {
        public const int Length = 16;
        private fixed int values[Length];

        public readonly int this[int index] => values[Bounds.Check(index, Length)];
    }

    internal static class Bounds
    {
        public static int Check(int index, int length) =>
            (uint)index < (uint)length ? index : throw new ArgumentOutOfRangeException(nameof(index));
    }
}
