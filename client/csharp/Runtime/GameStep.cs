#nullable enable
using System;
using System.IO;

namespace Zeno
{
    /// <summary>A game's step: native code that the server and every predicting client run alike.</summary>
    public sealed class GameStep
    {
        private GameStep(IntPtr entry) => Entry = entry;

        internal IntPtr Entry { get; }

        /// <summary>Loads a step's shared library, which then stays loaded.</summary>
        /// <exception cref="IOException">The file is missing, or is not a step.</exception>
        public static unsafe GameStep Load(string path)
        {
            const int Capacity = 1024;
            byte* message = stackalloc byte[Capacity];
            fixed (byte* text = Utf8.Encode(path, default))
            {
                IntPtr entry = Native.zeno_step_load(text, message, Capacity);
                return entry != IntPtr.Zero ? new GameStep(entry) : throw new IOException(Utf8.ToString(message));
            }
        }

        /// <summary>Takes what zeno_step_entry returned, for a step that the engine loads as a plug-in.</summary>
        public static GameStep FromEntry(IntPtr entry) =>
            entry != IntPtr.Zero ? new GameStep(entry) : throw new ArgumentNullException(nameof(entry));
    }
}
