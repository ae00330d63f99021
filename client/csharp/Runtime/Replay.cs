#nullable enable
using System;
using System.IO;

namespace Zeno
{
    /// <summary>
    /// A recording. On each frame, call <see cref="Advance"/> or <see cref="Seek"/>, and read what there is to draw.
    /// One that is cut short or damaged further on opens, and its status says so.
    /// </summary>
    public sealed unsafe partial class Replay : MatchView
    {
        private readonly ReplayHandle handle;
        private readonly char[] playerText = new char[ChatText.Capacity];

        private Replay(ReplayHandle handle, IntPtr opened, NativeReplayError* error)
        {
            if (opened == IntPtr.Zero)
            {
                handle.Dispose();
                throw new IOException(Utf8.ToString(error->Message));
            }
            handle.Own(opened);
            this.handle = handle;
        }

        public ReplayStatus Status => KeepingAlive(new ReplayStatus(Native.zeno_replay_get_status(handle), Strings));

        /// <summary>Opens a recording at its start, where nobody may have joined yet.</summary>
        /// <exception cref="IOException">There is nothing to show.</exception>
        public static Replay Open(string path)
        {
            NativeReplayError error;
            fixed (byte* text = Utf8.Encode(path, default))
                return new Replay(new ReplayHandle(), Native.zeno_replay_open(text, &error), &error);
        }

        /// <summary>Opens a copy of the bytes.</summary>
        /// <exception cref="IOException">There is nothing to show.</exception>
        public static Replay FromBytes(ReadOnlySpan<byte> bytes)
        {
            NativeReplayError error;
            var handle = new ReplayHandle();
            IntPtr opened = Native.zeno_replay_open_bytes(handle.Keep(bytes), (nuint)bytes.Length, &error);
            return new Replay(handle, opened, &error);
        }

        /// <summary>Goes to a moment, which is kept within the recording, and drops the waiting events.</summary>
        public void Seek(double seconds)
        {
            Native.zeno_replay_seek(handle, seconds);
            RaiseEvents(Status.MapSerial);
        }

        /// <summary>Goes on, and raises the events on the way. Going back is the same as seeking.</summary>
        public void Advance(double seconds)
        {
            Native.zeno_replay_advance(handle, seconds);
            RaiseEvents(Status.MapSerial);
        }

        /// <summary>In the order of their ids.</summary>
        public Span<Player> GetPlayers(Span<Player> buffer, out int total)
        {
            fixed (Player* first = buffer)
                return Native.Filled(
                    buffer, Native.zeno_replay_get_players(handle, first, (nuint)buffer.Length), out total);
        }

        public Span<Player> GetPlayers(Span<Player> buffer) => GetPlayers(buffer, out _);

        /// <summary>False when nobody has the id at the moment shown.</summary>
        public bool TryGetPlayer(uint id, out Player player)
        {
            player = default;
            fixed (Player* result = &player)
                return Native.zeno_replay_get_player(handle, id, result) != 0;
        }

        /// <summary>The mode's status text for one player. The next call overwrites it.</summary>
        public ReadOnlySpan<char> GetPlayerText(uint id) =>
            KeepingAlive(Utf8.Decode(Native.zeno_replay_get_player_text(handle, id), playerText));

        /// <summary>Counts from 0, and is null past the last.</summary>
        public string? GetArrowKindName(uint index) =>
            NameOrNull(Native.zeno_replay_get_arrow_kind_name(handle, index));

        /// <summary>Counts from 0, and is null past the last.</summary>
        public string? GetSkillName(uint index) => NameOrNull(Native.zeno_replay_get_skill_name(handle, index));

        private protected override void Close() => handle.Dispose();

        private string? NameOrNull(byte* name) => name == null ? null : KeepingAlive(Strings.Get(name));
    }
}
