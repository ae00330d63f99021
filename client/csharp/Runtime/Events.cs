#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Zeno
{
    public enum MatchEventType
    {
        Join,
        Leave,

        /// <summary>Player is the shooter.</summary>
        ArrowFired,

        /// <summary>Player is the victim, or nobody for the map. Other is the shooter.</summary>
        ArrowHit,

        /// <summary>Other is the shooter.</summary>
        ArrowExpired,

        /// <summary>The server refused the local player's shot, as for a cooldown or an unknown kind.</summary>
        ShotRefused,

        /// <summary>The same for a skill.</summary>
        CastRefused,

        /// <summary>Player is the caster, and Kind the skill.</summary>
        TimeEffectStart,

        TimeEffectEnd,
        Jump,
        Land,
        Knockback,

        /// <summary>Other is the killer.</summary>
        Death,

        Respawn,
        Rules,

        /// <summary>Kind is the <see cref="CorrectionCause"/>.</summary>
        Correction,
    }

    /// <summary>Something that happened under the built-in rules.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct MatchEvent
    {
        private readonly nuint size;
        private readonly NativeEvent @event;

        /// <summary>Of a respawn: the way that the game mode wants the player to face.</summary>
        public float YawDegrees { get; }

        private readonly byte vetoed;

        /// <summary>Of a hit: the game mode refused it, so the victim is unharmed.</summary>
        public bool Vetoed => vetoed != 0;

        public MatchEventType Type => @event.Type;
        public long Tick => @event.Tick;
        public uint Player => @event.Player;
        public uint Other => @event.Other;
        public uint Arrow => @event.Arrow;
        public uint Kind => @event.Kind;
        public Vec3 Position => @event.Position;
        public ShortText Name => @event.Name;
        public ShortText OtherName => @event.OtherName;
    }

    public enum GameEventType
    {
        /// <summary>Raised by a player's step.</summary>
        Action,

        Chat,
    }

    /// <summary>An action of a game's step, or a line of chat.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct GameEvent
    {
        private readonly uint size;
        public GameEventType Type { get; }
        public long Tick { get; }

        /// <summary>Who acted or spoke, or nobody for the game's own voice.</summary>
        public uint Player { get; }

        /// <summary>The number of the action's bit.</summary>
        public uint Action { get; }

        public Vec3 Position { get; }
        public Vec3 Direction { get; }
        public ShortText Name { get; }
        public ChatText Text { get; }
    }

    /// <summary>Takes a message from the game mode. The bytes last until it returns.</summary>
    public delegate void MessageHandler(ReadOnlySpan<byte> message);
}
