// Spheres, boxes and bubbles. Movers are drawn with the map.
import {MathUtils, Quaternion} from "three";
import type {Entity} from "zeno-client";
import type {Camera} from "../camera";
import {type Frame, distanceTo, halfExtentOf} from "../frame";
import {UP} from "../space";
import {AMBER} from "./palette";
import {drawShadow} from "./players";
import type {Shapes} from "./stage";

const SWELL_SECONDS = 0.15;
const FADE_SECONDS = 0.2;

/** During its wind-up a bubble is amber, and a second sphere swells to meet its rim as it starts. */
function drawBubble({globes}: Shapes, bubble: Entity): void {
  const radius = bubble.extent.x / 2;
  if (bubble.secondsUntilStart <= 0)
    return globes.around(
      bubble.position,
      radius,
      bubble.color,
      MathUtils.clamp(bubble.secondsUntilEnd / FADE_SECONDS, 0, 1),
    );
  globes.around(bubble.position, radius, AMBER, 0.6);
  globes.around(bubble.position, (radius * SWELL_SECONDS) / (SWELL_SECONDS + bubble.secondsUntilStart), AMBER, 1);
}

/** One that a player may stand in, that the followed player carries, or that is in the camera's way. */
function isSeeThrough(frame: Frame, camera: Camera, entity: Entity): boolean {
  const half = halfExtentOf(entity);
  if (Math.min(half.x, half.z) >= 0.75 && half.y >= 0.3) return true;
  if (frame.followed && entity.carrier === frame.followed.id) return true;
  return [0, 0.25, 0.5, 0.75].some(
    (share) => distanceTo(entity, camera.position.clone().lerp(camera.head, share)) < 0.4,
  );
}

function drawShape(shapes: Shapes, frame: Frame, camera: Camera, entity: Entity): void {
  const half = halfExtentOf(entity);
  const turn = new Quaternion().setFromAxisAngle(UP, MathUtils.degToRad(entity.yawDegrees));
  const isBox = entity.shape === "box";
  if (isSeeThrough(frame, camera, entity))
    return (isBox ? shapes.clearBoxes : shapes.globes).put(entity.position, half, turn, entity.color, 1);
  (isBox ? shapes.boxes : shapes.spheres).put(entity.position, half, turn, entity.color, 0);
  drawShadow(shapes, frame, entity.position, 1.8 * Math.min(half.x, half.z));
}

export function drawEntities(shapes: Shapes, frame: Frame, camera: Camera): void {
  for (const entity of frame.entities) {
    if (entity.bubble) drawBubble(shapes, entity);
    else if (!entity.solid) drawShape(shapes, frame, camera, entity);
  }
}
