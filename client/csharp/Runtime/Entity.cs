#nullable enable
using System.Runtime.InteropServices;

namespace Zeno
{
    public enum EntityShape
    {
        /// <summary>Its diameter is the X of the extent.</summary>
        Sphere,

        /// <summary>Upright, and turned by the yaw.</summary>
        Box,

        /// <summary>One of the map's movers, whose triangles <see cref="MatchView.CopyPart"/> gives.</summary>
        Part,
    }

    /// <summary>A thing that is not a player, such as a flag, a lift or a time bubble.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Entity
    {
        private readonly uint size;
        public uint Id { get; }

        /// <summary>The game's own number.</summary>
        public uint Kind { get; }

        public EntityShape Shape { get; }

        /// <summary>The whole width, height and depth.</summary>
        public Vec3 Extent { get; }

        /// <summary>Of its centre.</summary>
        public Vec3 Position { get; }

        public double YawDegrees { get; }

        /// <summary>A player's id, or <see cref="Ids.Nobody"/>.</summary>
        public uint Carrier { get; }

        public Vec3 Offset { get; }
        public Vec3 Vector { get; }
        public Fields Fields { get; }
        private readonly byte predicted;
        private readonly byte seenByAll;
        private readonly byte disabled;

        /// <summary>The marker whose properties it has, or <see cref="Ids.NoMarker"/>.</summary>
        public uint Marker { get; }

        /// <summary>0xRRGGBB.</summary>
        public uint Color { get; }

        public ShortText Name { get; }
        public ShortText Label { get; }
        private readonly byte solid;
        private readonly byte hasPath;
        public uint Part { get; }

        /// <summary>A bit for each team whose players pass through it.</summary>
        public uint OpenToTeams { get; }

        private readonly byte bubble;
        private readonly byte casterExempt;
        public uint Caster { get; }
        public double TimeScale { get; }
        public double SecondsUntilStart { get; }
        public double SecondsUntilEnd { get; }

        public bool Predicted => predicted != 0;
        public bool SeenByAll => seenByAll != 0;
        public bool Disabled => disabled != 0;
        public bool Solid => solid != 0;
        public bool HasPath => hasPath != 0;
        public bool Bubble => bubble != 0;
        public bool CasterExempt => casterExempt != 0;
    }
}
