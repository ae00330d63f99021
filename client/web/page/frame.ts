// What the client says of the match, read once for each frame, and the questions that several files ask of it.
import {MathUtils, Vector3, type Vector3Like} from "three";
import type {Client, Entity, Player, PlayerDetails} from "zeno-client";
import {UP, above, along, vector} from "./space";

export type Figure = Player & Omit<PlayerDetails, "vars">;
export type Frame = ReturnType<typeof readFrame>;

/** `watched` is a spectator's choice among the players. `now` and `seconds`, the frame's length, are real time. */
export function readFrame(client: Client, watched: number | undefined, now: number, seconds: number) {
  const self = client.self();
  const plays = self !== null && watched === undefined;
  const players = [...(plays ? [self.player] : []), ...client.others()].flatMap((player): Figure[] => {
    const details = client.details(player.id);
    return details ? [{...player, ...details}] : [];
  });
  const own = plays ? players.at(0) : undefined;
  return {
    client,
    now,
    seconds,
    players,
    own,
    followed: own ?? players.find(({id}) => id === watched),
    arrows: client.arrows(),
    effects: client.effects(),
    entities: client.entities(),
    timeScale: (plays ? self.timeScale : self?.worldTimeScale) ?? 1,
    worldTimeScale: self?.worldTimeScale ?? 1,
    fullHealth: client.rule("rules.match.health")?.value ?? 1,
  };
}

export const chestOf = (player: Figure) => above(player.position, 0.75 * player.height);
export const hasBit = (bits: number, index: number) => index < 32 && ((bits >>> index) & 1) === 1;

/** How far the way is free of the map and of movers. */
export function clearMetres({client}: Frame, from: Vector3, way: Vector3, most: number): number {
  const hit = client.castRay(from, along(from, way, most));
  return hit ? from.distanceTo(hit) : most;
}

/** Whether it is a mover that the local player passes through. */
export function isOpen({own}: Frame, entity: Entity): boolean {
  return entity.solid && own !== undefined && hasBit(entity.openToTeams, own.team);
}

export function halfExtentOf({shape, extent}: Entity): Vector3 {
  return (shape === "sphere" ? new Vector3().setScalar(extent.x) : vector(extent)).divideScalar(2);
}

/** From the box around an entity; 0 inside it. */
export function distanceTo(entity: Entity, point: Vector3Like): number {
  const half = halfExtentOf(entity);
  const local = vector(point).sub(entity.position).applyAxisAngle(UP, -MathUtils.degToRad(entity.yawDegrees));
  return local.distanceTo(local.clone().clamp(half.clone().negate(), half));
}
