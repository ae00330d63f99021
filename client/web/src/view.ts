import {Emitter} from "./events.js";
import {type Exports, List, type Native} from "./native.js";
import * as structs from "./structs.js";
import type {Ability, Arrow, Effect, Entity, Flight, Player, PlayerDetails, Rule, Scores, Self, Statistics, Vec3} from "./types.js";

/**
 * The part of a client that reads the match.
 *
 * A method fills the same objects and arrays each time, so that a frame makes little garbage. Copy what must outlast
 * the next call of that method.
 */
export class MatchView extends Emitter {
  protected readonly c: Exports;
  readonly #others: List<Player>;
  readonly #arrows: List<Arrow>;
  readonly #effects: List<Effect>;
  readonly #entities: List<Entity>;
  readonly #arrowKinds: List<Ability>;
  readonly #skills: List<Ability>;
  readonly #self = structs.self.create();
  readonly #details = structs.playerDetails.create();
  readonly #flight = structs.flight.create();
  readonly #hit = structs.vec3.create();
  readonly #point = structs.vec3.create();
  readonly #rule = structs.rule.create();
  readonly #statistics = structs.statistics.create();
  readonly #scoreTable = structs.scores.create();
  readonly #scores: Scores = {playerCount: 0, rows: []};
  #buttonNames?: string[];
  #matchText = "";
  #ownText = "";

  constructor(protected readonly native: Native, protected readonly handle: number) {
    super();
    this.c = native.exports;
    this.#others = new List(native, structs.player);
    this.#arrows = new List(native, structs.arrow);
    this.#effects = new List(native, structs.effect);
    this.#entities = new List(native, structs.entity);
    this.#arrowKinds = new List(native, structs.ability);
    this.#skills = new List(native, structs.ability);
  }

  /** The local player as predicted, or null until the first tick on a map. */
  self(): Self | null {
    const {native} = this;
    return this.c.zeno_client_get_self(this.handle, native.out(structs.self)) ? native.read(structs.self, this.#self) : null;
  }

  /** The other players in view, as they are to be drawn now. */
  others(): readonly Player[] {
    return this.#others.readAll(this.c.zeno_client_get_others, this.handle);
  }

  /** Null for a player who is not in view. */
  details(id: number): PlayerDetails | null {
    const isKnown = this.c.zeno_client_get_details(this.handle, id, this.native.out(structs.playerDetails));
    return isKnown ? this.native.read(structs.playerDetails, this.#details) : null;
  }

  arrows(): readonly Arrow[] {
    return this.#arrows.readAll(this.c.zeno_client_get_arrows, this.handle);
  }

  effects(): readonly Effect[] {
    return this.#effects.readAll(this.c.zeno_client_get_effects, this.handle);
  }

  /** With movers and bubbles. */
  entities(): readonly Entity[] {
    return this.#entities.readAll(this.c.zeno_client_get_entities, this.handle);
  }

  arrowKinds(): readonly Ability[] {
    return this.#arrowKinds.readEach(this.c.zeno_client_get_arrow_kind, this.handle);
  }

  skills(): readonly Ability[] {
    return this.#skills.readEach(this.c.zeno_client_get_skill, this.handle);
  }

  /** What the step calls each of its 16 buttons; empty for one that it does not name. */
  buttonNames(): readonly string[] {
    return (this.#buttonNames ??= Array.from({length: 16}, (_, bit) => this.native.memory.text(this.c.zeno_web_button_name(bit))));
  }

  /** Of the bubble that a skill makes; 0 for one that holds everywhere. */
  skillRadius(skill: number): number {
    return this.c.zeno_client_get_skill_radius(this.handle, skill);
  }

  /** The degrees by which movers have turned the local player. Add each frame's change to the camera's yaw. */
  turn(): number {
    return this.c.zeno_client_get_turn(this.handle);
  }

  /** The way that an arrow would fly if it were fired now. */
  previewArrow(kind: number, target: Vec3): Flight | null {
    const {native} = this;
    const isKnown = this.c.zeno_client_preview_arrow(this.handle, kind, native.vector(target), native.out(structs.flight));
    return isKnown ? native.read(structs.flight, this.#flight) : null;
  }

  /** The point of an arrow's curve at `t`, from 0 to 1. */
  curvePoint(curve: readonly Vec3[], t: number): Vec3 {
    const {native} = this;
    let first = 0;
    for (let i = 2; i >= 0; i--) first = native.vector(curve[i], i);
    this.c.zeno_curve_point(native.out(structs.vec3), first, t);
    return native.read(structs.vec3, this.#point);
  }

  /** Where the line first meets the map or a mover, or null. */
  castRay(from: Vec3, to: Vec3): Vec3 | null {
    const {native} = this;
    const hits = this.c.zeno_client_cast_ray(this.handle, native.vector(from), native.vector(to, 1), native.out(structs.vec3));
    return hits ? native.read(structs.vec3, this.#hit) : null;
  }

  /** Gives the latest list, which is empty at first, and asks for a new one twice a second. */
  scores(): Scores {
    this.c.zeno_client_get_scores(this.handle, this.native.out(structs.scores));
    const {playerCount, count, rows} = this.native.read(structs.scores, this.#scoreTable);
    this.#scores.playerCount = playerCount;
    for (let i = 0; i < count; i++) this.#scores.rows[i] = rows[i];
    this.#scores.rows.length = count;
    return this.#scores;
  }

  /** The key is "time_scale", or a setting such as "rules.movement.speed". */
  rule(key: string): Rule | null {
    const {native} = this;
    const isKnown = this.c.zeno_client_get_rule(this.handle, native.text(key), native.out(structs.rule));
    return isKnown ? native.read(structs.rule, this.#rule) : null;
  }

  /** One of the numbers that the game mode keeps for the whole match. */
  matchField(index: number): number {
    return this.c.zeno_client_get_match_field(this.handle, index);
  }

  /** The mode's status text for everybody. */
  matchText(): string {
    return (this.#matchText = this.native.memory.text(this.c.zeno_client_get_match_text(this.handle), this.#matchText));
  }

  /** The mode's status text for this client. */
  ownText(): string {
    return (this.#ownText = this.native.memory.text(this.c.zeno_client_get_own_text(this.handle), this.#ownText));
  }

  statistics(): Statistics {
    this.c.zeno_client_get_statistics(this.native.out(structs.statistics), this.handle);
    return this.native.read(structs.statistics, this.#statistics);
  }
}
