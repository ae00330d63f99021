import {MathUtils, QuadraticBezierCurve3, type Vector3, type Vector3Like} from "three";
import type {Flight} from "zeno-client";
import type {Camera} from "../camera";
import type {Frame} from "../frame";
import {along, facing, vector} from "../space";
import {WHITE, arrowColor} from "./palette";
import {drawShadow} from "./players";
import type {Shapes} from "./stage";

const TRAIL_METRES = 9;
const TRAIL_PIECES = 12;
const FLIGHT_DASHES = 28;
const HAND_METRES = 0.5;

const curveOf = (points: readonly Vector3Like[]) => new QuadraticBezierCurve3(...points.map(vector));

/** As wide on the screen from afar as from near by. `width` is in thousandths of a radian. */
export function drawLine(
  shapes: Shapes,
  camera: Camera,
  from: Vector3,
  to: Vector3,
  width: number,
  color: number,
  opacity: number,
): void {
  shapes.lines.between(from, to, (camera.position.distanceTo(from) * width) / 2000, color, opacity);
}

export function drawArrows(shapes: Shapes, frame: Frame, camera: Camera): void {
  for (const arrow of frame.arrows) {
    const color = arrowColor(arrow.kind);
    // A far arrow is drawn larger than life, or it would be less than a pixel.
    const size = MathUtils.clamp(camera.position.distanceTo(arrow.position) / 12, 1, 3);
    const behind = (share: number) => along(arrow.position, vector(arrow.direction), -share * size);
    shapes.cones.between(behind(0.26), behind(0), 0.07 * size, color, 0.7);
    shapes.rods.between(behind(1), behind(0.2), 0.018 * size, WHITE, 0.5);
    shapes.cones.between(behind(1.05), behind(0.7), 0.08 * size, color, 0.7);
    drawShadow(shapes, frame, arrow.position, 0.25);

    const curve = curveOf(arrow.curve);
    const span = Math.min(arrow.t, TRAIL_METRES / Math.max(curve.v0.distanceTo(curve.v2), TRAIL_METRES));
    const at = (piece: number) => curve.getPoint(arrow.t - (span * piece) / TRAIL_PIECES);
    for (let i = 0; i < TRAIL_PIECES; i++)
      drawLine(shapes, camera, at(i), at(i + 1), 6, color, 0.5 * (1 - i / TRAIL_PIECES));
  }
}

/** From the player's own eyes the curve would be seen edge on, so there it starts from their right hand. */
export function drawFlight(shapes: Shapes, camera: Camera, flight: Flight, color: number): void {
  const curve = curveOf(flight.curve);
  const hand = facing(camera.yawDegrees - 90).multiplyScalar(camera.isFirstPerson ? HAND_METRES : 0);
  const at = (dash: number) =>
    along(curve.getPoint((flight.endT * dash) / FLIGHT_DASHES), hand, 1 - dash / FLIGHT_DASHES);
  for (let i = 1; i < FLIGHT_DASHES; i++) drawLine(shapes, camera, at(i + 0.4), at(i + 1), 4, color, 0.6);
  shapes.globes.around(at(FLIGHT_DASHES), 0.2, color, 2);
}
