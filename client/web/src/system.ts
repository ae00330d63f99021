// What the C library and libsodium ask of the system, in place of Emscripten's own JavaScript.
import type {Memory} from "./memory.js";

const NOT_SUPPORTED = 52;

export function systemImports(memory: () => Memory): WebAssembly.Imports {
  return {
    env: {
      emscripten_notify_memory_growth: () => undefined,
      // Only libsodium has inline JavaScript, to get a random number.
      emscripten_asm_const_int: () => crypto.getRandomValues(new Int32Array(1))[0],
    },
    wasi_snapshot_preview1: {
      clock_time_get: (_clock: number, _precision: bigint, at: number) => {
        const nanoseconds = performance.now() * 1e6;
        const {view} = memory();
        view.setUint32(at, nanoseconds % 2 ** 32, true);
        view.setUint32(at + 4, nanoseconds / 2 ** 32, true);
        return 0;
      },
      environ_sizes_get: (count: number, size: number) => {
        memory().view.setUint32(count, 0, true);
        memory().view.setUint32(size, 0, true);
        return 0;
      },
      environ_get: () => 0,
      // Only a failed assertion writes. This takes the first piece, and the C library comes back with the rest.
      fd_write: (_file: number, pieces: number, count: number, written: number) => {
        const {view, bytes} = memory();
        const piece = count > 1 && view.getUint32(pieces + 4, true) === 0 ? pieces + 8 : pieces;
        const [at, size] = [view.getUint32(piece, true), view.getUint32(piece + 4, true)];
        console.error(new TextDecoder().decode(bytes.subarray(at, at + size)));
        view.setUint32(written, size, true);
        return 0;
      },
      fd_seek: () => NOT_SUPPORTED,
      fd_close: () => NOT_SUPPORTED,
      proc_exit: () => {
        throw new Error("Zeno's module has stopped");
      },
    },
  };
}
