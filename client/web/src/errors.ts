import type {Status} from "./types.js";

export type Reason =
  | "unsupported" // the browser lacks WebRTC, or WebAssembly with SIMD
  | "load_failed" // the .wasm file could not be fetched, or is not of this release
  | "bad_options" // the link or an option is malformed
  | "unreachable" // nothing answered
  | "wrong_key" // the server has another key or fingerprint than the link says
  | "wrong_version"
  | "wrong_step"
  | "password_needed"
  | "wrong_password"
  | "bad_token" // missing, expired, used or for another server
  | "banned"
  | "full"
  | "draining" // the server is about to close
  | "no_spectators"
  | "address_limit" // too many connections or attempts from this address
  | "refused" // for another cause
  | "server_stopped"
  | "dropped" // by the server, such as with a kick
  | "lost"
  | "broken_server"
  | "left";

/** Why a client could not join, or has ended. The message is for a person, and may quote the server. */
export class ZenoError extends Error {
  override readonly name = "ZenoError";

  constructor(readonly reason: Reason, message: string, options?: ErrorOptions) {
    super(message, options);
  }
}

// The protocol gives the cause of a refusal only in words. The first match counts, since a ban quotes its host.
const refusals: [RegExp, Reason][] = [
  [/this \w+ is banned/, "banned"],
  [/use the same release/, "wrong_version"],
  [/, and the client has /, "wrong_step"],
  [/needs a password/, "password_needed"],
  [/password is wrong/, "wrong_password"],
  [/\btoken\b/, "bad_token"],
  [/does not have the key/, "wrong_key"],
  [/server is full/, "full"],
  [/takes no new players/, "draining"],
  [/takes no spectators/, "no_spectators"],
  [/from this address/, "address_limit"],
];

export function errorOf({end, reason}: Status, server: string): ZenoError {
  if (end !== "refused") return new ZenoError(end === "none" ? "left" : end, reason);
  const words = reason.replace(server, "");
  return new ZenoError(refusals.find(([pattern]) => pattern.test(words))?.[1] ?? "refused", reason);
}
