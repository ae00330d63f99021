// The module's functions, as WebAssembly passes them: a struct goes by its address, and a returned one comes first.
import {Memory, type Struct} from "./memory.js";

type Query = (client: number, out: number) => number;
type IndexedQuery = (client: number, index: number, out: number) => number;
type Returning = (out: number, client: number) => void;
export type ListQuery = (client: number, out: number, capacity: number) => number;

export interface Exports {
  memory: WebAssembly.Memory;
  _initialize: () => void;
  malloc: (size: number) => number;
  free: (at: number) => void;
  zeno_browser_run: (work: number, context: number) => void;
  zeno_web_headers_hash: () => number;
  zeno_web_button_name: (bit: number) => number;
  zeno_web_connect: (
    server: number, name: number, password: number, token: number, key: number, spectate: boolean, resumeSeconds: number,
  ) => number;
  zeno_web_set_conditions: (client: number, latency: number, jitter: number, loss: number) => void;
  zeno_web_set_controls: (client: number, x: number, z: number, yaw: number, pitch: number, run: boolean) => void;
  zeno_client_leave: (client: number) => void;
  zeno_client_update: (client: number) => void;
  zeno_client_get_status: Returning;
  zeno_client_set_buttons: (client: number, held: number) => void;
  zeno_client_jump: (client: number) => void;
  zeno_client_fire: (client: number, kind: number, target: number, player: number) => void;
  zeno_client_cast: (client: number, skill: number) => void;
  zeno_client_get_arrow_kind: IndexedQuery;
  zeno_client_get_skill: IndexedQuery;
  zeno_client_get_skill_radius: (client: number, index: number) => number;
  zeno_client_preview_arrow: (client: number, kind: number, target: number, out: number) => number;
  zeno_curve_point: (out: number, curve: number, t: number) => void;
  zeno_client_get_self: Query;
  zeno_client_get_details: IndexedQuery;
  zeno_client_get_others: ListQuery;
  zeno_client_get_arrows: ListQuery;
  zeno_client_get_effects: ListQuery;
  zeno_client_get_entities: ListQuery;
  zeno_client_get_turn: (client: number) => number;
  zeno_client_poll_event: Query;
  zeno_client_next_game_event: Query;
  zeno_client_next_message: Query;
  zeno_client_get_map: Returning;
  zeno_client_get_part: IndexedQuery;
  zeno_client_get_marker: IndexedQuery;
  zeno_client_get_property: (client: number, marker: number, index: number, out: number) => number;
  zeno_client_cast_ray: (client: number, from: number, to: number, out: number) => number;
  zeno_client_send_message: (client: number, bytes: number, size: number) => number;
  zeno_client_say: (client: number, text: number) => number;
  zeno_client_may_say: (client: number) => number;
  zeno_client_get_match_field: (client: number, index: number) => number;
  zeno_client_get_match_text: (client: number) => number;
  zeno_client_get_own_text: (client: number) => number;
  zeno_client_get_scores: (client: number, out: number) => void;
  zeno_client_set_viewpoint: (client: number, position: number, followed: number) => void;
  zeno_client_get_rule: (client: number, key: number, out: number) => number;
  zeno_client_tune: (client: number, key: number, value: number) => number;
  zeno_client_get_statistics: Returning;
}

/** Larger than any text or message that the library takes, so that it sees and refuses one that is too long. */
export const ARGUMENT_BYTES = 2048;
const MOST_ARGUMENTS = 5;
const VEC3_BYTES = 24;

/** One instance of the module, with room for a call's arguments and results. */
export class Native {
  readonly memory: Memory;
  #arguments = 0;
  #out = 0;
  #outBytes = 0;

  constructor(readonly exports: Exports) {
    this.memory = new Memory(exports.memory);
  }

  /** Apart from the constructor, since the module calls its imports meanwhile, and they need the memory. */
  start(): void {
    this.exports._initialize();
    this.#arguments = this.#allocate(MOST_ARGUMENTS * ARGUMENT_BYTES);
  }

  #allocate(size: number): number {
    const at = this.exports.malloc(size);
    if (at === 0) throw new RangeError("Zeno's module is out of memory");
    return at;
  }

  /** Room for results, until the next call of this. */
  out(struct: Struct<unknown>, count = 1): number {
    if (struct.size * count > this.#outBytes) {
      const grown = this.#allocate(2 * struct.size * count);
      this.exports.free(this.#out);
      this.#out = grown;
      this.#outBytes = 2 * struct.size * count;
    }
    if (struct.isSized) this.memory.view.setUint32(this.#out, struct.size, true);
    return this.#out;
  }

  /** Reads the result that a call has left in `out`. */
  read<Value>(struct: Struct<Value>, into = struct.create(), index = 0): Value {
    return struct.read(this.memory, this.#out + index * struct.size, into);
  }

  text(text: string, slot = 0): number {
    return this.memory.writeText(this.#arguments + slot * ARGUMENT_BYTES, ARGUMENT_BYTES, text);
  }

  bytes(bytes: Uint8Array): number {
    this.memory.bytes.set(bytes, this.#arguments);
    return this.#arguments;
  }

  /** Vectors in consecutive slots form an array. */
  vector(vector: {x: number; y: number; z: number}, slot = 0): number {
    const at = this.#arguments + slot * VEC3_BYTES;
    const view = this.memory.view;
    view.setFloat64(at, vector.x, true);
    view.setFloat64(at + 8, vector.y, true);
    view.setFloat64(at + 16, vector.z, true);
    return at;
  }
}

/** A list whose array and items are filled again by each read. */
export class List<Value> {
  readonly #pool: Value[] = [];
  readonly #items: Value[] = [];

  constructor(private readonly native: Native, private readonly struct: Struct<Value>) {}

  /** For a function that fills in an array and returns how many there are. */
  readAll(query: ListQuery, client: number): readonly Value[] {
    const capacity = Math.max(this.#pool.length, 1);
    const count = query(client, this.native.out(this.struct, capacity), capacity);
    if (count > capacity) query(client, this.native.out(this.struct, count), count);
    for (let i = 0; i < count; i++) this.#take(i, i);
    this.#items.length = count;
    return this.#items;
  }

  /** For a function that gives one by its index, and false past the last. */
  readEach(query: IndexedQuery, client: number): readonly Value[] {
    let count = 0;
    while (query(client, count, this.native.out(this.struct))) this.#take(count++, 0);
    this.#items.length = count;
    return this.#items;
  }

  #take(index: number, from: number): void {
    this.#items[index] = this.native.read(this.struct, (this.#pool[index] ??= this.struct.create()), from);
  }
}
