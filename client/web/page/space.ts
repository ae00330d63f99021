// Zeno's axes are those of three.js. Its angles are in degrees, and a yaw of 0 looks along -z.
import {MathUtils, Vector3, type Vector3Like} from "three";

export const UP = new Vector3(0, 1, 0);

export const vector = (point: Vector3Like) => new Vector3().copy(point);
export const along = (from: Vector3Like, way: Vector3, metres: number) => vector(from).addScaledVector(way, metres);
export const above = (from: Vector3Like, metres: number) => along(from, UP, metres);
export const toward = (from: Vector3Like, to: Vector3Like) => vector(to).sub(from).normalize();

export function facing(yawDegrees: number, pitchDegrees = 0): Vector3 {
  return new Vector3().setFromSphericalCoords(
    1,
    MathUtils.degToRad(90 - pitchDegrees),
    MathUtils.degToRad(yawDegrees + 180),
  );
}

export function anglesOf({x, y, z}: Vector3Like): {yawDegrees: number; pitchDegrees: number} {
  return {
    yawDegrees: MathUtils.radToDeg(Math.atan2(-x, -z)),
    pitchDegrees: MathUtils.radToDeg(Math.atan2(y, Math.hypot(x, z))),
  };
}
