#nullable enable
using System;

namespace Zeno
{
    public sealed unsafe partial class Client
    {
        /// <summary>The degrees by which movers have turned the player. Add each frame's change to your yaw.</summary>
        public double TurnDegrees => Native.zeno_client_get_turn(handle);

        /// <summary>They hold until they are set again.</summary>
        public void SetControls(Controls controls) => Native.zeno_client_set_controls(handle, &controls);

        /// <summary>The step's 16 buttons, as bits. They hold until they are set again, and no press is lost.</summary>
        public void SetButtons(uint held) => Native.zeno_client_set_buttons(handle, held);

        /// <summary>Acts once, on the next tick, as firing and casting do.</summary>
        public void Jump() => Native.zeno_client_jump(handle);

        /// <summary>
        /// Shoots on the next tick at a point in the world. The kind is an index of <c>TryGetArrowKind</c>, and one that
        /// homes needs a target player.
        /// </summary>
        public void Fire(uint arrowKind, Vec3 target, uint targetPlayer = Ids.Nobody) =>
            Native.zeno_client_fire(handle, arrowKind, target, targetPlayer);

        public void Cast(uint skill) => Native.zeno_client_cast(handle, skill);

        /// <summary>A spectator is told of what is around a player, or else around the position.</summary>
        public void SetViewpoint(Vec3 position, uint followedPlayer = Ids.Nobody) =>
            Native.zeno_client_set_viewpoint(handle, position, followedPlayer);

        /// <summary>Counts from 0, and is false past the last.</summary>
        public bool TryGetArrowKind(uint index, out Ability ability)
        {
            NativeAbility native;
            bool found = Native.zeno_client_get_arrow_kind(handle, index, &native) != 0;
            ability = found ? new Ability(Strings.Get(native.Name), native) : default;
            return KeepingAlive(found);
        }

        /// <summary>Counts from 0, and is false past the last.</summary>
        public bool TryGetSkill(uint index, out Ability ability)
        {
            NativeAbility native;
            bool found = Native.zeno_client_get_skill(handle, index, &native) != 0;
            ability = found ? new Ability(Strings.Get(native.Name), native) : default;
            return KeepingAlive(found);
        }

        /// <summary>Of the bubble that a skill makes, or 0 if the skill holds everywhere.</summary>
        public float GetSkillRadius(uint index) => Native.zeno_client_get_skill_radius(handle, index);

        /// <summary>False for an unknown kind, and until the first tick.</summary>
        public bool TryPreviewArrow(uint arrowKind, Vec3 target, out Flight flight)
        {
            flight = default;
            fixed (Flight* result = &flight)
                return Native.zeno_client_preview_arrow(handle, arrowKind, target, result) != 0;
        }

        /// <summary>False until the first tick.</summary>
        public bool TryGetSelf(out LocalPlayer self)
        {
            self = default;
            fixed (LocalPlayer* result = &self)
                return Native.zeno_client_get_self(handle, result) != 0;
        }

        /// <summary>False until the first tick. It costs a few sweeps.</summary>
        public bool TryGetFooting(out Footing footing)
        {
            footing = default;
            fixed (Footing* result = &footing)
                return Native.zeno_client_get_footing(handle, result) != 0;
        }

        /// <summary>The spawn point nearest to a place.</summary>
        public bool TryFindSpawn(Vec3 place, out Spawn spawn)
        {
            spawn = default;
            fixed (Spawn* result = &spawn)
                return Native.zeno_client_find_spawn(handle, place, result) != 0;
        }

        /// <summary>The other players in view.</summary>
        public Span<Player> GetOthers(Span<Player> buffer, out int total)
        {
            fixed (Player* first = buffer)
                return Native.Filled(
                    buffer, Native.zeno_client_get_others(handle, first, (nuint)buffer.Length), out total);
        }

        public Span<Player> GetOthers(Span<Player> buffer) => GetOthers(buffer, out _);

        /// <summary>The sweeps of the local player's latest step, which it takes again.</summary>
        public Span<Sweep> GetSweeps(Span<Sweep> buffer, out int total)
        {
            fixed (Sweep* first = buffer)
                return Native.Filled(
                    buffer, Native.zeno_client_get_sweeps(handle, first, (nuint)buffer.Length), out total);
        }

        public Span<Sweep> GetSweeps(Span<Sweep> buffer) => GetSweeps(buffer, out _);
    }
}
