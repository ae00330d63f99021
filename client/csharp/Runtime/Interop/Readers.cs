#nullable enable

namespace Zeno
{
    // What client.h and replay.h both offer, under two names.
    public abstract unsafe partial class MatchView
    {
        private protected abstract NativeMap ReadMap();
        private protected abstract byte ReadPart(uint index, NativeMap* mesh);
        private protected abstract byte ReadRay(Vec3 from, Vec3 to, Vec3* hit);
        private protected abstract nuint ReadArrows(Arrow* first, nuint capacity);
        private protected abstract nuint ReadEffects(Effect* first, nuint capacity);
        private protected abstract nuint ReadEntities(Entity* first, nuint capacity);
        private protected abstract byte ReadDetails(uint id, PlayerDetails* details);
        private protected abstract void ReadScores(NativeScores* scores);
        private protected abstract int ReadMatchField(uint index);
        private protected abstract byte* ReadMatchText();
        private protected abstract byte ReadMarker(uint index, NativeMarker* marker);
        private protected abstract byte ReadProperty(uint marker, uint index, NativeProperty* property);
        private protected abstract byte FindProperty(uint marker, byte* key, NativeProperty* property);
        private protected abstract byte ReadEvent(MatchEvent* result);
        private protected abstract byte ReadGameEvent(GameEvent* result);
    }

    public sealed unsafe partial class Client
    {
        private protected override NativeMap ReadMap() =>
            Native.zeno_client_get_map(handle);
        private protected override byte ReadPart(uint index, NativeMap* mesh) =>
            Native.zeno_client_get_part(handle, index, mesh);
        private protected override byte ReadRay(Vec3 from, Vec3 to, Vec3* hit) =>
            Native.zeno_client_cast_ray(handle, from, to, hit);
        private protected override nuint ReadArrows(Arrow* first, nuint capacity) =>
            Native.zeno_client_get_arrows(handle, first, capacity);
        private protected override nuint ReadEffects(Effect* first, nuint capacity) =>
            Native.zeno_client_get_effects(handle, first, capacity);
        private protected override nuint ReadEntities(Entity* first, nuint capacity) =>
            Native.zeno_client_get_entities(handle, first, capacity);
        private protected override byte ReadDetails(uint id, PlayerDetails* details) =>
            Native.zeno_client_get_details(handle, id, details);
        private protected override void ReadScores(NativeScores* scores) =>
            Native.zeno_client_get_scores(handle, scores);
        private protected override int ReadMatchField(uint index) =>
            Native.zeno_client_get_match_field(handle, index);
        private protected override byte* ReadMatchText() =>
            Native.zeno_client_get_match_text(handle);
        private protected override byte ReadMarker(uint index, NativeMarker* marker) =>
            Native.zeno_client_get_marker(handle, index, marker);
        private protected override byte ReadProperty(uint marker, uint index, NativeProperty* property) =>
            Native.zeno_client_get_property(handle, marker, index, property);
        private protected override byte FindProperty(uint marker, byte* key, NativeProperty* property) =>
            Native.zeno_client_find_property(handle, marker, key, property);
        private protected override byte ReadEvent(MatchEvent* result) =>
            Native.zeno_client_poll_event(handle, result);
        private protected override byte ReadGameEvent(GameEvent* result) =>
            Native.zeno_client_next_game_event(handle, result);
    }

    public sealed unsafe partial class Replay
    {
        private protected override NativeMap ReadMap() =>
            Native.zeno_replay_get_map(handle);
        private protected override byte ReadPart(uint index, NativeMap* mesh) =>
            Native.zeno_replay_get_part(handle, index, mesh);
        private protected override byte ReadRay(Vec3 from, Vec3 to, Vec3* hit) =>
            Native.zeno_replay_cast_ray(handle, from, to, hit);
        private protected override nuint ReadArrows(Arrow* first, nuint capacity) =>
            Native.zeno_replay_get_arrows(handle, first, capacity);
        private protected override nuint ReadEffects(Effect* first, nuint capacity) =>
            Native.zeno_replay_get_effects(handle, first, capacity);
        private protected override nuint ReadEntities(Entity* first, nuint capacity) =>
            Native.zeno_replay_get_entities(handle, first, capacity);
        private protected override byte ReadDetails(uint id, PlayerDetails* details) =>
            Native.zeno_replay_get_details(handle, id, details);
        private protected override void ReadScores(NativeScores* scores) =>
            Native.zeno_replay_get_scores(handle, scores);
        private protected override int ReadMatchField(uint index) =>
            Native.zeno_replay_get_match_field(handle, index);
        private protected override byte* ReadMatchText() =>
            Native.zeno_replay_get_match_text(handle);
        private protected override byte ReadMarker(uint index, NativeMarker* marker) =>
            Native.zeno_replay_get_marker(handle, index, marker);
        private protected override byte ReadProperty(uint marker, uint index, NativeProperty* property) =>
            Native.zeno_replay_get_property(handle, marker, index, property);
        private protected override byte FindProperty(uint marker, byte* key, NativeProperty* property) =>
            Native.zeno_replay_find_property(handle, marker, key, property);
        private protected override byte ReadEvent(MatchEvent* result) =>
            Native.zeno_replay_poll_event(handle, result);
        private protected override byte ReadGameEvent(GameEvent* result) =>
            Native.zeno_replay_next_game_event(handle, result);
    }
}
