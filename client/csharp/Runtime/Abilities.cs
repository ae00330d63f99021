#nullable enable
using System.Runtime.InteropServices;

namespace Zeno
{
    /// <summary>An arrow kind or a skill.</summary>
    public readonly struct Ability
    {
        internal Ability(string name, in NativeAbility ability)
        {
            Name = name;
            CooldownSeconds = ability.CooldownSeconds;
            SecondsUntilReady = ability.SecondsUntilReady;
        }

        public string Name { get; }
        public double CooldownSeconds { get; }
        public double SecondsUntilReady { get; }
    }

    /// <summary>An arrow's way, as a quadratic Bézier curve.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Curve
    {
        public Vec3 Start { get; }
        public Vec3 Control { get; }
        public Vec3 End { get; }

        /// <summary>The point at <paramref name="t"/>, from 0 to 1.</summary>
        public unsafe Vec3 At(double t)
        {
            Curve copy = this;
            return Native.zeno_curve_point((Vec3*)&copy, t);
        }
    }

    /// <summary>The way that an arrow would fly if it were fired now.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Flight
    {
        public Curve Curve { get; }

        /// <summary>Below 1 if the map or a mover is in the way.</summary>
        public double EndT { get; }

        private readonly byte homing;

        /// <summary>Whether the kind needs a target player.</summary>
        public bool Homing => homing != 0;
    }

    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Arrow
    {
        /// <summary>The client's own number, which stays when the server confirms a predicted arrow.</summary>
        public uint Id { get; }

        public uint Owner { get; }
        public uint Kind { get; }
        public Vec3 Position { get; }
        public Vec3 Direction { get; }
        public double T { get; }
        public double DrawnTick { get; }
        public Curve Curve { get; }
        private readonly byte confirmed;

        public bool Confirmed => confirmed != 0;
    }

    /// <summary>A time effect that holds everywhere, running or winding up. Bubbles are entities.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct Effect
    {
        public uint Skill { get; }
        public uint Caster { get; }
        private readonly byte casterExempt;
        public double TimeScale { get; }
        public double SecondsUntilStart { get; }
        public double SecondsUntilEnd { get; }

        public bool CasterExempt => casterExempt != 0;
    }
}
