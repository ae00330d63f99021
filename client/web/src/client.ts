import {errorOf} from "./errors.js";
import type {Host} from "./host.js";
import {readMap} from "./map.js";
import {ARGUMENT_BYTES, type Native} from "./native.js";
import * as structs from "./structs.js";
import {type Conditions, type Controls, type GameMap, NOBODY, type Status, type Vec3} from "./types.js";
import {MatchView} from "./view.js";

/** How long the game may go without an update before the client makes its own. */
const PATIENCE_MS = 40;

/**
 * One player's connection. Each frame: `setControls`, any presses, `update`, then read what there is to draw.
 *
 * A hidden tab gets no frames and few timers, but still gets the server's messages. The client then updates itself as
 * they arrive, so its player stays in the match.
 */
export class Client extends MatchView {
  readonly #host: Host;
  readonly #server: string;
  readonly #status = structs.status.create();
  readonly #timer = setInterval(() => this.#updateIfNeglected(), PATIENCE_MS);
  readonly #ending = new AbortController();
  #map: GameMap;
  #gameUpdatedAt = -Infinity;
  #isUpdating = false;
  #yawDegrees = 0;
  #pitchDegrees = 0;

  /** Use `connect`. */
  constructor(native: Native, handle: number, host: Host, server: string) {
    super(native, handle);
    this.#host = host;
    this.#server = server;
    this.#map = readMap(native, handle);
    host.onActivity = () => this.#updateIfNeglected();
    queueMicrotask(host.onActivity); // Starts to connect without waiting for a timer.
    const {signal} = this.#ending;
    addEventListener("pagehide", ({persisted}) => persisted || this.leave(), {signal});
    document.addEventListener("visibilitychange", () => document.hidden && this.#releaseControls(), {signal});
  }

  /** As of the latest update. */
  get status(): Readonly<Status> {
    return this.#status;
  }

  /** The event "map" tells of a new one. */
  get map(): GameMap {
    return this.#map;
  }

  /** Receives, predicts every tick that is due, sends, and calls the listeners. */
  update(): void {
    this.#gameUpdatedAt = performance.now();
    this.#update();
  }

  setControls(controls: Readonly<Controls>): void {
    this.#yawDegrees = controls.yawDegrees;
    this.#pitchDegrees = controls.pitchDegrees;
    this.c.zeno_web_set_controls(this.handle, controls.moveX, controls.moveZ, this.#yawDegrees, this.#pitchDegrees, controls.run);
    this.c.zeno_client_set_buttons(this.handle, controls.buttons);
  }

  /** A press acts once, on the next tick. */
  jump(): void {
    this.c.zeno_client_jump(this.handle);
  }

  /** `targetPlayer` is for homing kinds. */
  fire(arrowKind: number, target: Vec3, targetPlayer = NOBODY): void {
    this.c.zeno_client_fire(this.handle, arrowKind, this.native.vector(target), targetPlayer);
  }

  cast(skill: number): void {
    this.c.zeno_client_cast(this.handle, skill);
  }

  /** Whether the mode takes chat. */
  maySay(): boolean {
    return this.c.zeno_client_may_say(this.handle) !== 0;
  }

  /** Returns false, and sends nothing, for an empty text, one over 200 bytes, or more than 20 a second. */
  say(text: string): boolean {
    return this.c.zeno_client_say(this.handle, this.native.text(text)) !== 0;
  }

  /** Sends up to 256 bytes to the game mode, within the same allowance. */
  sendMessage(bytes: Uint8Array): boolean {
    if (bytes.length > ARGUMENT_BYTES) return false;
    return this.c.zeno_client_send_message(this.handle, this.native.bytes(bytes), bytes.length) !== 0;
  }

  /** A spectator is told of what is around a player, or else around the position. */
  setViewpoint(position: Vec3, followedPlayer = NOBODY): void {
    this.c.zeno_client_set_viewpoint(this.handle, this.native.vector(position), followedPlayer);
  }

  /** Asks the server to change a rule. Returns false unless the status says `mayTune` and the rule allows the value. */
  tune(key: string, value: number): boolean {
    return this.c.zeno_client_tune(this.handle, this.native.text(key), value) !== 0;
  }

  setConditions({latencyMs = 0, jitterMs = 0, lossPercent = 0}: Conditions): void {
    this.c.zeno_web_set_conditions(this.handle, latencyMs, jitterMs, lossPercent);
  }

  /** Says goodbye. An ended client is safe to call, and is garbage like any object. */
  leave(): void {
    this.c.zeno_client_leave(this.handle);
    this.#update();
  }

  // A hidden tab is not told when a key comes up.
  #releaseControls(): void {
    this.setControls({moveX: 0, moveZ: 0, yawDegrees: this.#yawDegrees, pitchDegrees: this.#pitchDegrees, run: false, buttons: 0});
  }

  #updateIfNeglected(): void {
    if (performance.now() - this.#gameUpdatedAt >= PATIENCE_MS) this.#update();
  }

  #update(): void {
    if (this.#isUpdating || this.#ending.signal.aborted) return;
    this.#isUpdating = true;
    const {state, mapSerial} = this.#status;
    this.c.zeno_client_update(this.handle);
    this.c.zeno_client_get_status(this.native.out(structs.status), this.handle);
    const status = this.native.read(structs.status, this.#status);
    if (status.mapSerial !== mapSerial) this.emit("map", (this.#map = readMap(this.native, this.handle)));
    // The first events wait for an update, so that a game can listen once `connect` has resolved.
    if (state === "playing" || status.state === "ended") this.#emitQueues();
    if (status.state !== state) this.emit("state", status.state);
    if (status.state === "ended") this.#end();
    this.#isUpdating = false;
  }

  #emitQueues(): void {
    const {c, native, handle} = this;
    for (let line; (line = this.#host.log.shift()) !== undefined; ) this.emit("log", line);
    while (c.zeno_client_poll_event(handle, native.out(structs.fullEvent))) {
      const {event, ...rest} = native.read(structs.fullEvent);
      this.emit(event.type, {...event, ...rest});
    }
    while (c.zeno_client_next_game_event(handle, native.out(structs.gameEvent))) {
      const event = native.read(structs.gameEvent);
      this.emit(event.type, event);
    }
    while (c.zeno_client_next_message(handle, native.out(structs.message))) {
      const {size, bytes} = native.read(structs.message);
      this.emit("message", Uint8Array.from(bytes.slice(0, size)));
    }
  }

  #end(): void {
    clearInterval(this.#timer);
    this.#ending.abort();
    this.emit("end", errorOf(this.#status, this.#server));
  }
}
