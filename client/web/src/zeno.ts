import {Client} from "./client.js";
import {ZenoError} from "./errors.js";
import {Host} from "./host.js";
import {findAddress, type Link} from "./link.js";
import {headersHash} from "./structs.js";
import type {Conditions, Status} from "./types.js";

export interface LoadOptions {
  /** A game's own module, which `zeno_add_web_client` has built with its step. The default has no step. */
  wasm?: string | URL;
}

export interface ConnectOptions extends Link {
  /** How long to go on trying once the connection is lost. The default is 30. */
  resumeSeconds?: number;
  conditions?: Conditions;
  /** Gives up joining, and rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Called often while joining. The status has the state and the map's progress. */
  onProgress?: (status: Readonly<Status>) => void;
}

const PROGRESS_INTERVAL_MS = 30;

function join(client: Client, {signal, onProgress}: ConnectOptions): Promise<Client> {
  const progress = setInterval(() => onProgress?.(client.status), PROGRESS_INTERVAL_MS);
  const leave = () => client.leave();
  signal?.addEventListener("abort", leave);
  return new Promise<Client>((resolve, reject) => {
    client.on("state", (state) => state === "playing" && resolve(client));
    client.on("end", (error) => reject(signal?.aborted ? (signal.reason as Error) : error));
  }).finally(() => {
    clearInterval(progress);
    signal?.removeEventListener("abort", leave);
  });
}

/** The compiled library. Each client gets an instance of its own. */
export class Zeno {
  /** Use `loadZeno`. */
  constructor(private readonly module: WebAssembly.Module) {}

  /** Resolves once the map is loaded and the client is playing. Rejects with a ZenoError. */
  async connect(options: ConnectOptions): Promise<Client> {
    const address = await findAddress(options);
    const host = new Host(address);
    const native = await host.instantiate(this.module).catch((cause: unknown) => {
      throw new ZenoError("load_failed", "the .wasm file is not a client of this release of Zeno", {cause});
    });
    if (native.memory.text(native.exports.zeno_web_headers_hash()) !== headersHash)
      throw new ZenoError("load_failed", "the .wasm file was built from another release of Zeno than this package");
    options.signal?.throwIfAborted();

    const {name = "", password = "", token = "", key = "", spectate = false, resumeSeconds = 30} = options;
    const server = `${address.host}:${address.port}`;
    const handle = native.exports.zeno_web_connect(
      native.text(server, 0), native.text(name, 1), native.text(password, 2), native.text(token, 3), native.text(key, 4),
      spectate, resumeSeconds,
    );
    if (handle === 0) throw new RangeError("Zeno's module is out of memory");
    const client = new Client(native, handle, host, server);
    client.setConditions(options.conditions ?? {});
    return join(client, options);
  }
}

/** Fetches and compiles the library. Rejects with a ZenoError. */
export async function loadZeno({wasm = new URL("../wasm/zeno.wasm", import.meta.url)}: LoadOptions = {}): Promise<Zeno> {
  if (typeof RTCPeerConnection === "undefined" || typeof WebAssembly === "undefined")
    throw new ZenoError("unsupported", "this browser lacks WebRTC or WebAssembly, or has them turned off");
  let bytes: ArrayBuffer;
  try {
    // Not compileStreaming, which fails on a host that does not know the file's media type.
    bytes = await (await fetch(wasm)).arrayBuffer();
  } catch (cause) {
    throw new ZenoError("load_failed", `${String(wasm)} could not be fetched`, {cause});
  }
  if (new TextDecoder().decode(bytes.slice(0, 4)) !== "\0asm")
    throw new ZenoError("load_failed", `${String(wasm)} is missing, or is not WebAssembly`);
  try {
    return new Zeno(await WebAssembly.compile(bytes));
  } catch (cause) {
    throw new ZenoError("unsupported", "this browser cannot compile the module, which needs WebAssembly SIMD", {cause});
  }
}
