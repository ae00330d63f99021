#nullable enable
using System;

namespace Zeno
{
    /// <summary>
    /// What there is to draw, whether of a live match or of a recording. Use one from one thread at a time.
    /// A method that takes a buffer returns the part that it filled; its total says how many there were.
    /// </summary>
    public abstract unsafe partial class MatchView : IDisposable
    {
        private readonly char[] matchText = new char[ChatText.Capacity];
        private uint announcedMap;

        private protected MatchView() { }

        /// <summary>While this has a handler, events go to it and not to <see cref="TryPollEvent"/>.</summary>
        public event Action<MatchEvent>? EventReceived;

        /// <summary>While this has a handler, events go to it and not to <see cref="TryPollGameEvent"/>.</summary>
        public event Action<GameEvent>? GameEventReceived;

        /// <summary>There is a new map, the first one too.</summary>
        public event Action? MapChanged;

        public bool IsDisposed { get; private set; }

        /// <summary>The mode's status text for everybody. The next read overwrites it.</summary>
        public ReadOnlySpan<char> MatchText => KeepingAlive(Utf8.Decode(ReadMatchText(), matchText));

        private protected Strings Strings { get; } = new();

        public void Dispose()
        {
            if (IsDisposed)
                return;
            IsDisposed = true;
            Close();
            GC.SuppressFinalize(this);
        }

        public Span<Arrow> GetArrows(Span<Arrow> buffer, out int total)
        {
            fixed (Arrow* first = buffer)
                return Native.Filled(buffer, ReadArrows(first, (nuint)buffer.Length), out total);
        }

        public Span<Arrow> GetArrows(Span<Arrow> buffer) => GetArrows(buffer, out _);

        public Span<Effect> GetEffects(Span<Effect> buffer, out int total)
        {
            fixed (Effect* first = buffer)
                return Native.Filled(buffer, ReadEffects(first, (nuint)buffer.Length), out total);
        }

        public Span<Effect> GetEffects(Span<Effect> buffer) => GetEffects(buffer, out _);

        /// <summary>The entities in view that are not disabled.</summary>
        public Span<Entity> GetEntities(Span<Entity> buffer, out int total)
        {
            fixed (Entity* first = buffer)
                return Native.Filled(buffer, ReadEntities(Native.Sized(first), (nuint)buffer.Length), out total);
        }

        public Span<Entity> GetEntities(Span<Entity> buffer) => GetEntities(buffer, out _);

        /// <summary>False for a player who is not in view.</summary>
        public bool TryGetDetails(uint player, out PlayerDetails details)
        {
            details = default;
            fixed (PlayerDetails* result = &details)
                return ReadDetails(player, Native.Sized(result)) != 0;
        }

        /// <summary>The best first. A client's list is empty at first: ask on each frame while you show it.</summary>
        public Span<ScoreRow> GetScores(Span<ScoreRow> buffer, out int playersInMatch)
        {
            NativeScores scores;
            ReadScores(&scores);
            playersInMatch = (int)scores.PlayerCount;
            Span<ScoreRow> rows = Native.Filled(buffer, scores.Count, out _);
            new Span<ScoreRow>(&scores.Rows, rows.Length).CopyTo(rows);
            return rows;
        }

        /// <summary>One of the numbers that the game mode keeps for the whole match.</summary>
        public int GetMatchField(uint index) => ReadMatchField(index);

        /// <summary>Takes the oldest event.</summary>
        public bool TryPollEvent(out MatchEvent matchEvent)
        {
            matchEvent = default;
            fixed (MatchEvent* result = &matchEvent)
            {
                *(nuint*)result = (nuint)sizeof(MatchEvent);
                return ReadEvent(result) != 0;
            }
        }

        /// <summary>Takes the oldest action or line of chat.</summary>
        public bool TryPollGameEvent(out GameEvent gameEvent)
        {
            gameEvent = default;
            fixed (GameEvent* result = &gameEvent)
                return ReadGameEvent(Native.Sized(result)) != 0;
        }

        private protected abstract void Close();

        // Any handler may dispose of this.
        private protected void RaiseEvents(uint mapSerial)
        {
            if (!IsDisposed && mapSerial != announcedMap)
            {
                announcedMap = mapSerial;
                MapChanged?.Invoke();
            }
            while (!IsDisposed && EventReceived is { } handler && TryPollEvent(out MatchEvent next))
                handler(next);
            while (!IsDisposed && GameEventReceived is { } handler && TryPollGameEvent(out GameEvent next))
                handler(next);
        }

        // Wraps a copy from the library's memory, which a finalizer must not free before the copy is done.
        private protected T KeepingAlive<T>(T copy)
        {
            GC.KeepAlive(this);
            return copy;
        }

        private protected Span<char> KeepingAlive(Span<char> copy)
        {
            GC.KeepAlive(this);
            return copy;
        }
    }
}
