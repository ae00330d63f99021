#nullable enable
using System.Runtime.InteropServices;

namespace Zeno
{
    /// <summary>Makes the connection worse on purpose.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Link
    {
        /// <summary>Added to the round trip.</summary>
        public double LatencyMs { get; set; }

        public double JitterMs { get; set; }

        /// <summary>Each way.</summary>
        public double LossPercent { get; set; }

        public double DuplicatePercent { get; set; }
    }

    public sealed class ClientOptions
    {
        /// <summary>Starts with the library's defaults.</summary>
        public unsafe ClientOptions()
        {
            NativeOptions defaults = Native.zeno_client_default_options();
            Server = Utf8.ToString(defaults.Server);
            Name = Utf8.ToString(defaults.Name);
            Predict = defaults.Predict != 0;
            ResumeSeconds = defaults.ResumeSeconds;
        }

        /// <summary>HOST:PORT.</summary>
        public string Server { get; set; }

        /// <summary>It is cut to 31 bytes of UTF-8.</summary>
        public string Name { get; set; }
        public string? Password { get; set; }

        /// <summary>A connect token, which is sent instead of the password.</summary>
        public string? Token { get; set; }

        /// <summary>The public key, in hex, that the server must prove to have.</summary>
        public string? ServerKey { get; set; }

        /// <summary>The game's step. A server refuses a predicting client whose step is not its own.</summary>
        public GameStep? Step { get; set; }

        public MapStore? Maps { get; set; }
        public bool Spectate { get; set; }

        /// <summary>Without it a client skips the other players and the arrows, which suits a load test.</summary>
        public bool Predict { get; set; }

        /// <summary>Where to write scenarios that reproduce the first few unexplained corrections.</summary>
        public string? ReproductionDirectory { get; set; }

        /// <summary>How long to go on trying once the connection is lost.</summary>
        public double ResumeSeconds { get; set; }

        public Link Link { get; set; }

        /// <summary>Lets <see cref="Client.TrySetLink"/> work even if the link starts perfect.</summary>
        public bool LinkCanChange { get; set; }

        public ulong LinkSeed { get; set; }
    }
}
