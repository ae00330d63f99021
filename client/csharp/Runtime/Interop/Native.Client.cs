#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Zeno
{
    // The functions of zeno/client.h. A bool is a byte, so that no runtime has anything to convert.
    internal static unsafe partial class Native
    {
        private const string Library = "zeno-client";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NativeOptions zeno_client_default_options();
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr zeno_map_store_create(byte* directory);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void zeno_map_store_destroy(IntPtr store);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr zeno_client_connect(NativeOptions* options);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void zeno_client_leave(ClientHandle client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void zeno_client_destroy(IntPtr client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void zeno_client_free(IntPtr client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void zeno_client_update(ClientHandle client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double zeno_client_seconds_until_due(ClientHandle client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NativeStatus zeno_client_get_status(ClientHandle client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_set_link(ClientHandle client, Link* link);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void zeno_client_set_controls(ClientHandle client, Controls* controls);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void zeno_client_jump(ClientHandle client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void zeno_client_fire(ClientHandle client, uint arrowKind, Vec3 target, uint targetPlayer);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void zeno_client_cast(ClientHandle client, uint skill);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_get_arrow_kind(ClientHandle client, uint index, NativeAbility* ability);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_get_skill(ClientHandle client, uint index, NativeAbility* ability);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern float zeno_client_get_skill_radius(ClientHandle client, uint index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_preview_arrow(
            ClientHandle client, uint arrowKind, Vec3 target, Flight* flight);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Vec3 zeno_curve_point(Vec3* curve, double t);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_get_self(ClientHandle client, LocalPlayer* self);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_get_footing(ClientHandle client, Footing* footing);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint zeno_client_get_others(ClientHandle client, Player* players, nuint capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint zeno_client_get_arrows(ClientHandle client, Arrow* arrows, nuint capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint zeno_client_get_effects(ClientHandle client, Effect* effects, nuint capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint zeno_client_get_sweeps(ClientHandle client, Sweep* sweeps, nuint capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_poll_event(ClientHandle client, MatchEvent* @event);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_next_event(ClientHandle client, NativeEvent* @event);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* zeno_client_event_name(MatchEventType type);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern NativeMap zeno_client_get_map(ClientHandle client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_find_spawn(ClientHandle client, Vec3 place, Spawn* spawn);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_cast_ray(ClientHandle client, Vec3 from, Vec3 to, Vec3* hit);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_send_message(ClientHandle client, void* bytes, nuint size);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_next_message(ClientHandle client, NativeMessage* message);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern ulong zeno_client_count_lost_messages(ClientHandle client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int zeno_client_get_match_field(ClientHandle client, uint index);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void zeno_client_get_scores(ClientHandle client, NativeScores* scores);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void zeno_client_set_viewpoint(ClientHandle client, Vec3 position, uint followedPlayer);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_get_rule(ClientHandle client, byte* key, Rule* rule);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_tune(ClientHandle client, byte* key, double value);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint zeno_client_write_config(ClientHandle client, byte* text, nuint capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern Statistics zeno_client_get_statistics(ClientHandle client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* zeno_correction_cause_name(CorrectionCause cause);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr zeno_step_load(byte* path, byte* message, nuint capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr zeno_client_connect_with_step(NativeOptions* options, IntPtr step);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void zeno_client_set_buttons(ClientHandle client, uint held);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_get_details(ClientHandle client, uint id, PlayerDetails* details);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern nuint zeno_client_get_entities(ClientHandle client, Entity* entities, nuint capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_get_part(ClientHandle client, uint index, NativeMap* mesh);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern double zeno_client_get_turn(ClientHandle client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_get_marker(ClientHandle client, uint index, NativeMarker* marker);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_get_property(
            ClientHandle client, uint marker, uint index, NativeProperty* property);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_find_property(
            ClientHandle client, uint marker, byte* key, NativeProperty* property);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* zeno_client_get_match_text(ClientHandle client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte* zeno_client_get_own_text(ClientHandle client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_say(ClientHandle client, byte* text);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_may_say(ClientHandle client);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern byte zeno_client_next_game_event(ClientHandle client, GameEvent* @event);
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern void zeno_client_get_game_corrections(ClientHandle client, GameCorrections* corrections);
    }
}
