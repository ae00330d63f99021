#nullable enable
using System;

namespace Zeno
{
    internal static unsafe partial class Native
    {
        // For the structs that start with their own size, as 32 bits.
        public static T* Sized<T>(T* value) where T : unmanaged
        {
            if (value != null)
                *(uint*)value = (uint)sizeof(T);
            return value;
        }

        public static Span<T> Filled<T>(Span<T> buffer, nuint count, out int total)
        {
            total = (int)count;
            return buffer[..Math.Min(total, buffer.Length)];
        }
    }
}
