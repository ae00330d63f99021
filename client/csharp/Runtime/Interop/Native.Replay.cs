#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Zeno
{
    // The functions of zeno/replay.h. A bool is a byte, so that no runtime has anything to convert.
    internal static unsafe partial class Native
    {
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr zeno_replay_open(byte* path, NativeReplayError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr zeno_replay_open_bytes(void* bytes, nuint size, NativeReplayError* error);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void zeno_replay_close(IntPtr replay);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NativeReplayStatus zeno_replay_get_status(ReplayHandle replay);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void zeno_replay_seek(ReplayHandle replay, double seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void zeno_replay_advance(ReplayHandle replay, double seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_replay_poll_event(ReplayHandle replay, MatchEvent* @event);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_replay_next_event(ReplayHandle replay, NativeEvent* @event);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NativeMap zeno_replay_get_map(ReplayHandle replay);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_replay_cast_ray(ReplayHandle replay, Vec3 from, Vec3 to, Vec3* hit);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint zeno_replay_get_players(ReplayHandle replay, Player* players, nuint capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint zeno_replay_get_arrows(ReplayHandle replay, Arrow* arrows, nuint capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint zeno_replay_get_effects(ReplayHandle replay, Effect* effects, nuint capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_replay_get_player(ReplayHandle replay, uint id, Player* player);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void zeno_replay_get_scores(ReplayHandle replay, NativeScores* scores);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int zeno_replay_get_match_field(ReplayHandle replay, uint index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* zeno_replay_get_arrow_kind_name(ReplayHandle replay, uint index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* zeno_replay_get_skill_name(ReplayHandle replay, uint index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_replay_get_details(ReplayHandle replay, uint id, PlayerDetails* details);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint zeno_replay_get_entities(ReplayHandle replay, Entity* entities, nuint capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_replay_get_part(ReplayHandle replay, uint index, NativeMap* mesh);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_replay_get_marker(ReplayHandle replay, uint index, NativeMarker* marker);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_replay_get_property(
            ReplayHandle replay, uint marker, uint index, NativeProperty* property);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_replay_find_property(
            ReplayHandle replay, uint marker, byte* key, NativeProperty* property);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* zeno_replay_get_match_text(ReplayHandle replay);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* zeno_replay_get_player_text(ReplayHandle replay, uint id);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_replay_next_game_event(ReplayHandle replay, GameEvent* @event);
    }
}
