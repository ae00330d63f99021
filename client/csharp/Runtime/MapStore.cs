#nullable enable
using System;

namespace Zeno
{
    /// <summary>
    /// Maps by their hash, which clients share. It may be disposed of before the clients that use it.
    /// </summary>
    public sealed class MapStore : IDisposable
    {
        /// <param name="directory">Where to keep maps between runs, if anywhere.</param>
        public unsafe MapStore(string? directory = null)
        {
            fixed (byte* text = directory == null ? default : Utf8.Encode(directory, default))
                Handle.Own(Native.zeno_map_store_create(text));
        }

        internal MapStoreHandle Handle { get; } = new();

        public void Dispose() => Handle.Dispose();
    }
}
