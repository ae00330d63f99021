#nullable enable
using System.Runtime.InteropServices;

namespace Zeno
{
    /// <summary>A player as drawn now.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Player
    {
        public uint Id { get; }

        /// <summary>Tells apart the players who have had this id.</summary>
        public uint Generation { get; }

        public ShortText Name { get; }

        /// <summary>The lowest point of the capsule.</summary>
        public Vec3 Position { get; }

        public Vec3 Velocity { get; }

        /// <summary>The moment, in the server's ticks, that the position shows.</summary>
        public double DrawnTick { get; }

        public float YawDegrees { get; }
        public float PitchDegrees { get; }
        public int Health { get; }
        public int Score { get; }
        public uint Team { get; }
        public Fields Fields { get; }
        private readonly byte alive;
        private readonly byte moving;
        private readonly byte grounded;
        private readonly byte outOfControl;

        public bool Alive => alive != 0;
        public bool Moving => moving != 0;
        public bool Grounded => grounded != 0;
        public bool OutOfControl => outOfControl != 0;
    }

    /// <summary>What only the local player knows of itself, as predicted.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct LocalPlayer
    {
        public Player Player { get; }
        public long Tick { get; }

        /// <summary>With no smoothing.</summary>
        public Vec3 ExactPosition { get; }

        /// <summary>In the latest snapshot.</summary>
        public Vec3 ServerPosition { get; }

        public double TimeScale { get; }
        public double WorldTimeScale { get; }
        private readonly byte running;
        private readonly byte jumping;
        private readonly byte onSteepSlope;
        public Vec3 GroundNormal { get; }

        public bool Running => running != 0;
        public bool Jumping => jumping != 0;
        public bool OnSteepSlope => onSteepSlope != 0;
    }

    /// <summary>A player's capsule, and what the game's step keeps of them.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct PlayerDetails
    {
        private readonly uint size;
        public float Radius { get; }
        public float Height { get; }
        public Vars Vars { get; }

        /// <summary>A bit for each: all for the local player, and the shown ones for others.</summary>
        public uint KnownVars { get; }

        public uint AllowedArrows { get; }
        public uint AllowedSkills { get; }

        /// <summary>The mover that they stand on or have jumped from, or <see cref="Ids.NoEntity"/>.</summary>
        public uint Mount { get; }
    }

    /// <summary>The ground under and ahead of the local player.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Footing
    {
        public float GroundDistance { get; }
        public float GroundSlopeDegrees { get; }
        public float ForwardSlopeDegrees { get; }
        public float SlopeFactor { get; }
        private readonly byte forwardBlocked;
        private readonly byte groundInReach;
        public Vec3 GroundPoint { get; }
        public Vec3 ForwardPoint { get; }
        public Vec3 ForwardNormal { get; }

        public bool ForwardBlocked => forwardBlocked != 0;
        public bool GroundInReach => groundInReach != 0;
    }

    /// <summary>One straight move of the local player's capsule.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Sweep
    {
        public Vec3 From { get; }
        public Vec3 To { get; }
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct ScoreRow
    {
        public uint Id { get; }
        public ShortText Name { get; }
        public int Score { get; }
        public uint Deaths { get; }
        public uint Team { get; }
    }
}
