import type {ZenoError} from "./errors.js";
import type {GameMap, State, Vec3} from "./types.js";

export type WorldEventType =
  | "join" | "leave" | "arrow_fired" | "arrow_hit" | "arrow_expired" | "shot_refused" | "cast_refused"
  | "time_effect_start" | "time_effect_end" | "jump" | "land" | "knockback" | "death" | "respawn" | "rules" | "correction";

export interface WorldEvent {
  type: WorldEventType;
  tick: number;
  /** The shooter of "arrow_fired", the victim of "arrow_hit" or "death", or the caster of a time effect. */
  player: number;
  /** The shooter of "arrow_hit" and "arrow_expired", or the killer. */
  other: number;
  arrow: number;
  /** The arrow kind or the skill. For "correction", an index in `correctionCauses`. */
  kind: number;
  position: Vec3;
  /** Of who joined, left or died. */
  name: string;
  otherName: string;
  /** For "respawn", the way to face. */
  yawDegrees: number;
  /** For "arrow_hit": the game mode refused it, so the victim is unharmed. */
  vetoed: boolean;
}

export type GameEventType = "action" | "chat";

export interface GameEvent {
  type: GameEventType;
  tick: number;
  /** Who acted or spoke; NOBODY for the game's own voice. */
  player: number;
  /** The number of the action's bit, with the player's chest and where they looked. */
  action: number;
  position: Vec3;
  direction: Vec3;
  /** These two are of chat. */
  name: string;
  text: string;
}

/** What a listener is given, by the event's name. It may keep it. */
export interface Events extends Record<WorldEventType, WorldEvent>, Record<GameEventType, GameEvent> {
  /** From the game mode. */
  message: Uint8Array;
  /** The server has changed the map. */
  map: GameMap;
  state: State;
  /** The last event. It comes after `leave()` too, with the reason "left". */
  end: ZenoError;
  log: string;
}

export class Emitter {
  readonly #listeners = new Map<keyof Events, Set<(event: never) => void>>();

  /** Returns a function that removes the listener. */
  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): () => void {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => listeners.delete(listener);
  }

  /** A listener that throws is reported as the DOM's are, and stops nothing. */
  protected emit<Name extends keyof Events>(name: Name, event: Events[Name]): void {
    for (const listener of this.#listeners.get(name) ?? []) {
      try {
        listener(event as never);
      } catch (error) {
        reportError(error);
      }
    }
  }
}
