#nullable enable
using System.Runtime.InteropServices;

namespace Zeno
{
    /// <summary>Why a prediction differed from the server.</summary>
    public enum CorrectionCause
    {
        LateInput,
        Knockback,
        Contact,
        TimeScale,
        Respawn,
        Rules,
        Resync,

        /// <summary>A bug.</summary>
        Unexplained,
    }

    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct CorrectionCounts
    {
        private const int Length = (int)CorrectionCause.Unexplained + 1;
        private fixed ulong counts[Length];

        public readonly ulong this[CorrectionCause cause] => counts[Bounds.Check((int)cause, Length)];
    }

    /// <summary>Counters run from connecting. Bytes are UDP payload.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Statistics
    {
        public ulong Snapshots { get; }
        public ulong SnapshotsLost { get; }
        public ulong StrainedSnapshots { get; }
        public ulong PredictedTicks { get; }
        public CorrectionCounts Corrections { get; }
        public ulong BytesReceived { get; }
        public ulong BytesSent { get; }
        public ulong Resumes { get; }
        public double SecondsPlaying { get; }
        public double RoundTripMs { get; }
        public ulong RoundTripSamples { get; }
        public double LatestRoundTripMs { get; }
        public double InputBufferTicks { get; }
        public double InterpolationDelayMs { get; }

        /// <summary>The sum over snapshots of the players in view.</summary>
        public ulong VisiblePlayers { get; }

        public ulong NearUpdates { get; }
        public ulong FarUpdates { get; }
        public double NearSeconds { get; }
        public double FarSeconds { get; }
    }

    /// <summary>Finer causes, which <see cref="Statistics.Corrections"/> also counts.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct GameCorrections
    {
        private readonly uint size;

        /// <summary>A predicted entity changed before the client knew.</summary>
        public ulong Entity { get; }

        /// <summary>The mode set a var or the team.</summary>
        public ulong Var { get; }

        public ulong ForeseenHits { get; }
        public ulong FalseHits { get; }
    }
}
