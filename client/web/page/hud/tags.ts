// Names above players, and labels above entities.
import type {Vector3} from "three";
import type {Camera} from "../camera";
import {healthColor} from "../draw/palette";
import {type Frame, clearMetres, halfExtentOf} from "../frame";
import {above, toward} from "../space";
import {byId, list, make, paint, setText} from "./dom";

const TAG_METRES = 45;
const MOST_TAGS = 32;
const HIGHEST_LABEL_METRES = 2;
const [WIDTH_PIXELS, HEIGHT_PIXELS] = [80, 26];

interface Tag {
  kind: "player" | "entity";
  text: string;
  point: Vector3;
  color: number;
  share: number;
}

function visibleTags(frame: Frame, camera: Camera): Tag[] {
  const eye = camera.position;
  const isSeen = (point: Vector3, slack: number) => {
    const metres = eye.distanceTo(point);
    return metres < TAG_METRES && clearMetres(frame, eye, toward(eye, point), metres) > metres - slack;
  };
  const tags: Tag[] = [];
  for (const player of frame.players) {
    const point = above(player.position, player.height);
    const share = player.health / frame.fullHealth;
    if (player.alive && player !== frame.own && !camera.isInside(frame, player) && isSeen(point, player.radius))
      tags.push({kind: "player", text: player.name, point, color: healthColor(share), share});
  }
  for (const entity of frame.entities) {
    if (!entity.label || (frame.followed && entity.carrier === frame.followed.id)) continue;
    const half = halfExtentOf(entity);
    const point = above(entity.position, Math.min(half.y, HIGHEST_LABEL_METRES) + 0.1);
    const isPlain = isSeen(point, entity.solid ? half.length() : 0.02);
    const text = isPlain ? entity.label : `${entity.label} · ${eye.distanceTo(point).toFixed(0)} m`;
    if (isPlain || entity.seenByAll) tags.push({kind: "entity", text, point, color: entity.color, share: 1});
  }
  return tags.sort((a, b) => eye.distanceToSquared(a.point) - eye.distanceToSquared(b.point));
}

/** The nearest keep their places, and the others are lifted clear of them. */
export function showTags(frame: Frame, camera: Camera): void {
  const placed: (Tag & {x: number; y: number})[] = [];
  for (const tag of visibleTags(frame, camera)) {
    const spot = tag.point.clone().project(camera);
    if (Math.max(Math.abs(spot.x), Math.abs(spot.y), Math.abs(spot.z)) > 1 || placed.length === MOST_TAGS) continue;
    const [x, y] = [((1 + spot.x) * innerWidth) / 2, ((1 - spot.y) * innerHeight) / 2];
    const free = [y, y - HEIGHT_PIXELS, y - 2 * HEIGHT_PIXELS].find((top) =>
      placed.every((other) => Math.abs(other.x - x) >= WIDTH_PIXELS || Math.abs(other.y - top) >= HEIGHT_PIXELS),
    );
    if (free !== undefined) placed.push({...tag, x, y: free});
  }
  list(
    byId("tags"),
    placed,
    () => make("div", "", make("span", ""), make("i", "bar")),
    (element, tag, [text]) => {
      paint(element, tag.color, tag.share).className = `tag ${tag.kind}`;
      element.style.transform = `translate(${tag.x.toFixed(0)}px, ${tag.y.toFixed(0)}px) translate(-50%, -100%)`;
      setText(text, tag.text);
    },
  );
}
