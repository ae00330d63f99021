// What is under the crosshair.
import {MathUtils, Ray, type Vector3} from "three";
import type {Camera} from "./camera";
import {type Figure, type Frame, chestOf, clearMetres} from "./frame";
import {above, along, anglesOf, toward} from "./space";

const AIM_METRES = 1000;
const NEAREST_METRES = 0.5; // or the look would swing aside at a wall
const LOCK_ON_DEGREES = 14;

export interface Aim {
  point: Vector3;
  /** The player nearest to the crosshair, for a homing arrow. */
  target?: Figure;
  /** How the look from the chest to the point differs from the camera's, so that a hitscan hits what was aimed at. */
  yawOffsetDegrees: number;
  pitchOffsetDegrees: number;
}

export function takeAim(frame: Frame, camera: Camera, own: Figure): Aim {
  // What lies between the camera and its player is no target.
  const {forward} = camera;
  const ray = new Ray(along(camera.position, forward, camera.head.clone().sub(camera.position).dot(forward)), forward);
  let metres = clearMetres(frame, ray.origin, forward, AIM_METRES);
  let leastAngle = MathUtils.degToRad(LOCK_ON_DEGREES);
  let target: Figure | undefined;
  for (const player of frame.players) {
    if (player === own || !player.alive) continue;
    const passing = ray.origin.clone();
    const missSquare = ray.distanceSqToSegment(
      above(player.position, 0),
      above(player.position, player.height),
      passing,
    );
    const distance = passing.distanceTo(ray.origin);
    if (missSquare < (1.5 * player.radius) ** 2 && distance > 0) metres = Math.min(metres, distance);
    const angle = toward(ray.origin, chestOf(player)).angleTo(forward);
    if (angle < leastAngle) [leastAngle, target] = [angle, player];
  }
  const look = anglesOf(toward(chestOf(own), along(ray.origin, forward, Math.max(metres, NEAREST_METRES))));
  return {
    point: along(ray.origin, forward, metres),
    target,
    yawOffsetDegrees: look.yawDegrees - camera.yawDegrees,
    pitchOffsetDegrees: look.pitchDegrees - camera.pitchDegrees,
  };
}
