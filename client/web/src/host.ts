// What the module imports: its connection, the map cache, the log and the clock.
import {Channels} from "./channels.js";
import type {Address} from "./link.js";
import {loadMap, storeMap, trimMaps} from "./map_cache.js";
import {type Exports, Native} from "./native.js";
import {channelsStates} from "./structs.js";
import {systemImports} from "./system.js";

const MOST_LOG_LINES = 100;

export class Host {
  /** Called when there is something new for an update to find. Never called from within the module. */
  onActivity = (): void => undefined;
  readonly log: string[] = [];
  readonly #address: Address;
  #native!: Native;
  #channels: Channels | undefined;
  #expected: Promise<Uint8Array | undefined> | undefined;
  #file: Uint8Array | undefined;

  constructor(address: Address) {
    this.#address = address;
  }

  async instantiate(module: WebAssembly.Module): Promise<Native> {
    const {exports} = await WebAssembly.instantiate(module, {
      channels: this.#channelImports(),
      platform: this.#platformImports(),
      ...systemImports(() => this.#native.memory),
    });
    this.#native = new Native(exports as unknown as Exports);
    this.#native.start();
    return this.#native;
  }

  // See protocol/transport/browser/channels.h.
  #channelImports(): WebAssembly.ModuleImports {
    return {
      open: (fingerprint: number) => {
        const digits = this.#address.fingerprint.match(/../g) ?? [];
        this.#native.memory.bytes.set(digits.map((pair) => parseInt(pair, 16)), fingerprint);
        try {
          this.#channels = new Channels(this.#address, () => this.onActivity());
        } catch {
          // The browser has too many connections, or forbids them. An exception must not unwind the module's stack.
          this.#channels = undefined;
        }
      },
      close: (lingers: number) => this.#channels?.close(lingers !== 0),
      state: () => channelsStates.indexOf(this.#channels?.state ?? "failed"),
      buffered: (channel: number) => this.#channels?.buffered(channel) ?? 0,
      send: (channel: number, at: number, size: number) =>
        this.#channels?.send(channel, this.#native.memory.bytes.subarray(at, at + size)),
      receive: (channelAt: number, at: number, capacity: number) => {
        const message = this.#channels?.waiting.shift();
        if (message === undefined) return -1;
        const {memory} = this.#native;
        memory.view.setUint32(channelAt, message.channel, true);
        if (message.bytes.length <= capacity) memory.bytes.set(message.bytes, at);
        return message.bytes.length;
      },
    };
  }

  // See client/library/platform/platform_browser.c.
  #platformImports(): WebAssembly.ModuleImports {
    return {
      expect_file: (name: number) => (this.#expected = loadMap(this.#native.memory.text(name))),
      run_later: (work: number, context: number) => void this.#runLater(work, context),
      file_size: () => this.#file?.length ?? -1,
      copy_file: (at: number) => this.#native.memory.bytes.set(this.#file ?? [], at),
      write_file: (name: number, at: number, size: number) =>
        storeMap(this.#native.memory.text(name), this.#native.memory.bytes.slice(at, at + size)),
      trim_files: trimMaps,
      log: (_context: number, line: number) => {
        if (this.log.push(this.#native.memory.text(line)) > MOST_LOG_LINES) this.log.shift();
      },
    };
  }

  async #runLater(work: number, context: number): Promise<void> {
    const expected = this.#expected;
    this.#expected = undefined;
    this.#file = await expected;
    this.#native.exports.zeno_browser_run(work, context);
    this.#file = undefined;
    this.onActivity();
  }
}
