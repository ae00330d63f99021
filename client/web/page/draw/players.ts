import type {Vector3Like} from "three";
import type {Camera} from "../camera";
import {type Figure, type Frame, clearMetres} from "../frame";
import {above, along, facing} from "../space";
import type {Flashes} from "./flashes";
import {INK, SLATE, WHITE, mixed, playerColor} from "./palette";
import type {Shapes} from "./stage";

const SHADOW_REACH_METRES = 30;

/** A blot on the ground below a point, to tell its height by. */
export function drawShadow(shapes: Shapes, frame: Frame, point: Vector3Like, radius: number): void {
  const from = above(point, 0.1);
  const drop = clearMetres(frame, from, facing(0, -90), SHADOW_REACH_METRES);
  if (drop < SHADOW_REACH_METRES) shapes.discs.around(above(from, 0.03 - drop), radius, INK, 0.6);
}

/** The capsule that collides, in two tones, with a visor in front and a quiver behind. */
function drawBody(shapes: Shapes, player: Figure, flash: number): void {
  function capsule(from: Vector3Like, to: Vector3Like, radius: number, color: number): void {
    const lit = mixed(color, WHITE, flash);
    shapes.rods.between(from, to, radius, lit, flash);
    shapes.spheres.around(from, radius, lit, flash);
    shapes.spheres.around(to, radius, lit, flash);
  }
  const {radius, yawDegrees} = player;
  const color = playerColor(player);
  const spine = (share: number) => above(player.position, radius + share * (player.height - 2 * radius));
  capsule(spine(0), spine(0.45), 0.97 * radius, mixed(color, SLATE, 0.7));
  capsule(spine(0.45), spine(1), radius, color);

  const right = facing(yawDegrees - 90).multiplyScalar(radius);
  const visor = along(above(spine(1), -0.2 * radius), facing(yawDegrees, 0.6 * player.pitchDegrees), 0.62 * radius);
  capsule(along(visor, right, -0.35), along(visor, right, 0.35), 0.48 * radius, INK);

  const back = facing(yawDegrees + 180);
  const bottom = along(along(spine(0.53), back, radius), right, -0.5);
  const mouth = along(along(spine(0.86), back, 1.1 * radius), right, 0.6);
  capsule(bottom, mouth, 0.42 * radius, SLATE);
  for (const aside of [-0.3, 0, 0.3])
    shapes.cones.between(along(bottom.clone().lerp(mouth, 1.7), right, aside), mouth, 0.13 * radius, WHITE, 0.3);
}

export function drawPlayers(shapes: Shapes, frame: Frame, camera: Camera, flashes: Flashes): void {
  for (const player of frame.players) {
    if (!player.alive || camera.isInside(frame, player)) continue;
    drawBody(shapes, player, flashes.glareOf(frame, player.id));
    drawShadow(shapes, frame, player.position, 2.6 * player.radius);
  }
}
