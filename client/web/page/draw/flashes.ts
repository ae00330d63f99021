// What lights up for a moment: an arrow's hit, and an action of the game's step, such as a shot.
import type {Client, GameEvent, WorldEvent} from "zeno-client";
import type {Camera} from "../camera";
import {type Frame, chestOf, clearMetres} from "../frame";
import {along, facing, toward, vector} from "../space";
import {drawLine} from "./arrows";
import {WHITE, arrowColor, mixed, playerColor} from "./palette";
import type {Shapes} from "./stage";

const HIT_SECONDS = 0.45;
const ACTION_SECONDS = 0.22;
const STREAK_METRES = 8;
const MOST_KEPT = 64;

type Timed<T> = T & {at: number};

const glare = ({now}: Frame, {at}: {at: number}, seconds: number) =>
  now < at ? 0 : Math.max(1 - (now - at) / seconds, 0);
const keep = <T>(events: Timed<T>[], event: T) => [
  ...events.slice(1 - MOST_KEPT),
  {...event, at: performance.now() / 1000},
];

export class Flashes {
  private hits: Timed<WorldEvent>[] = [];
  private actions: Timed<GameEvent>[] = [];

  constructor(client: Client) {
    client.on("arrow_hit", (hit) => (this.hits = keep(this.hits, hit)));
    client.on("action", (action) => (this.actions = keep(this.actions, action)));
  }

  /** From 1 down to 0, after a player was hit. */
  glareOf(frame: Frame, victim: number): number {
    const hits = this.hits.filter((hit) => hit.player === victim && !hit.vetoed);
    return Math.max(0, ...hits.map((hit) => glare(frame, hit, HIT_SECONDS)));
  }

  hasJustHit(frame: Frame, shooter: number): boolean {
    const isPlayer = (id: number) => frame.players.some((player) => player.id === id);
    return this.hits.some(
      (hit) => hit.other === shooter && !hit.vetoed && glare(frame, hit, HIT_SECONDS) > 0 && isPlayer(hit.player),
    );
  }

  draw(shapes: Shapes, frame: Frame, camera: Camera): void {
    for (const hit of this.hits) {
      // Word of a hit comes before the interpolated arrow does.
      if (frame.arrows.some(({id}) => id === hit.arrow)) hit.at = frame.now + 0.001;
      const left = glare(frame, hit, HIT_SECONDS);
      const color = mixed(arrowColor(hit.kind), WHITE, 0.6 * left);
      if (left > 0)
        shapes.discs.around(hit.position, 1.1 - left * left, color, left, toward(hit.position, camera.position));
    }
    for (const action of this.actions) this.drawAction(shapes, frame, camera, action);
  }

  private drawAction(shapes: Shapes, frame: Frame, camera: Camera, action: Timed<GameEvent>): void {
    const left = glare(frame, action, ACTION_SECONDS);
    const player = frame.players.find(({id}) => id === action.player);
    if (left === 0 || !player) return;
    const [chest, look] = [chestOf(player), vector(action.direction)];
    const isInside = camera.isInside(frame, player);
    const start = along(along(chest, look, player.radius + 0.25), facing(camera.yawDegrees - 90), isInside ? 0.2 : 0);
    const end = along(chest, look, clearMetres(frame, chest, look, STREAK_METRES));
    drawLine(shapes, camera, start, end, 10, mixed(playerColor(player), WHITE, 0.5), 0.6 * left);
    shapes.discs.around(start, isInside ? 0.1 : 2 * player.radius, WHITE, left, toward(start, camera.position));
  }
}
