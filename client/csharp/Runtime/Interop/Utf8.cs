#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace Zeno
{
    internal static unsafe class Utf8
    {
        public const int StackBytes = 256;

        public static ReadOnlySpan<byte> Bytes(byte* text)
        {
            int length = 0;
            while (text != null && text[length] != 0)
                length++;
            return new ReadOnlySpan<byte>(text, length);
        }

        public static string ToString(byte* text) => Encoding.UTF8.GetString(Bytes(text));

        public static Span<char> Decode(byte* text, Span<char> buffer)
        {
            ReadOnlySpan<byte> bytes = Bytes(text);
            return bytes.IsEmpty ? default : buffer[..Encoding.UTF8.GetChars(bytes, buffer)];
        }

        // Adds the NUL. It allocates only when the buffer is too small.
        public static Span<byte> Encode(ReadOnlySpan<char> text, Span<byte> buffer)
        {
            if (text.IndexOf('\0') >= 0)
                throw new ArgumentException("A text must not hold a NUL, at which the library would cut it.");
            int length = text.IsEmpty ? 0 : Encoding.UTF8.GetByteCount(text);
            Span<byte> bytes = length < buffer.Length ? buffer[..(length + 1)] : new byte[length + 1];
            if (length > 0)
                Encoding.UTF8.GetBytes(text, bytes);
            bytes[length] = 0;
            return bytes;
        }
    }

    // Makes a string of each of the library's names once, so that reading it again allocates nothing.
    internal sealed unsafe class Strings
    {
        private const int MostKept = 16384;
        private readonly Dictionary<ulong, string> byHash = new();
        private char[] buffer = new char[256];

        public string Get(byte* text)
        {
            ReadOnlySpan<byte> bytes = Utf8.Bytes(text);
            if (bytes.IsEmpty)
                return "";
            if (buffer.Length < bytes.Length)
                buffer = new char[bytes.Length];
            ReadOnlySpan<char> characters = Utf8.Decode(text, buffer);

            ulong hash = 0;
            foreach (byte each in bytes)
                hash = unchecked(hash * 257 + each);
            if (byHash.TryGetValue(hash, out string? known) && characters.SequenceEqual(known.AsSpan()))
                return known;
            if (byHash.Count == MostKept)
                byHash.Clear();
            return byHash[hash] = characters.ToString();
        }
    }
}
