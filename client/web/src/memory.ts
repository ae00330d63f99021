const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** A module's memory. Growth detaches the views, so take them anew after each call into the module. */
export class Memory {
  readonly #memory: WebAssembly.Memory;
  #bytes: Uint8Array<ArrayBuffer>;
  #view: DataView;

  constructor(memory: WebAssembly.Memory) {
    this.#memory = memory;
    this.#bytes = new Uint8Array(memory.buffer);
    this.#view = new DataView(memory.buffer);
  }

  get bytes(): Uint8Array<ArrayBuffer> {
    if (this.#bytes.length === 0) {
      this.#bytes = new Uint8Array(this.#memory.buffer);
      this.#view = new DataView(this.#memory.buffer);
    }
    return this.#bytes;
  }

  get view(): DataView {
    void this.bytes;
    return this.#view;
  }

  /** Gives `previous` back if it is the same ASCII text, so that reading it on each frame makes no garbage. */
  text(at: number, previous = ""): string {
    if (at === 0) return "";
    const bytes = this.bytes;
    let same = 0;
    while (same < previous.length && bytes[at + same] === previous.charCodeAt(same) && previous.charCodeAt(same) < 128) same++;
    if (same === previous.length && bytes[at + same] === 0) return previous;
    return decoder.decode(bytes.subarray(at, bytes.indexOf(0, at)));
  }

  /** Writes as much of the text as fits with its NUL. */
  writeText(at: number, capacity: number, text: string): number {
    const bytes = this.bytes;
    bytes[at + encoder.encodeInto(text, bytes.subarray(at, at + capacity - 1)).written] = 0;
    return at;
  }
}

/** How to read one kind of C struct. tools/structs.js writes these from the headers. */
export interface Struct<Value> {
  readonly size: number;
  /** Its first member is its size, which the caller sets. */
  readonly isSized: boolean;
  create(): Value;
  read(memory: Memory, at: number, into: Value): Value;
}
