import {ZenoError} from "./errors.js";

/** What a link says of the server to join, and of who joins. */
export interface Link {
  /** HOST:WEB_PORT. */
  server: string;
  /** Of the server's certificate, as 64 hex digits. Without it, the server's connect.json is asked. */
  fingerprint?: string;
  /** The public key that the server must prove to have, as 64 hex digits. */
  key?: string;
  name?: string;
  password?: string;
  /** A connect token, which is sent instead of the password. */
  token?: string;
  spectate?: boolean;
}

export interface Address {
  host: string;
  port: number;
  fingerprint: string;
}

const LOOK_UP_LIMIT_MS = 4000;
const digest = /^[0-9a-f]{64}$/i;

function isPort(port: unknown): port is number {
  return typeof port === "number" && Number.isInteger(port) && port >= 1 && port <= 65535;
}

// These values go into a session description, so nothing but a plain host may pass.
function check(link: Link): {host: string; port: number} {
  const [, host, port] = /^([a-z0-9_.-]{1,240}):(\d{1,5})$/i.exec(link.server) ?? [];
  if (host === undefined || !isPort(Number(port)))
    throw new ZenoError("bad_options", `the server is "${link.server}"; it must be HOST:PORT, with a name or an IPv4 address`);
  for (const member of ["fingerprint", "key"] as const) {
    const value = link[member];
    if (value !== undefined && !digest.test(value))
      throw new ZenoError("bad_options", `the ${member} must be 64 hexadecimal digits`);
  }
  return {host, port: Number(port)};
}

/** Reads the fragment of a page's address. With no `server` there, it is the page's own host. Throws a ZenoError. */
export function parseLink(address: string | URL = location.href): Link {
  let url: URL;
  try {
    url = new URL(address);
  } catch (cause) {
    throw new ZenoError("bad_options", "the link is not a web address", {cause});
  }
  const fragment = new URLSearchParams(url.hash.slice(1));
  const ownPort = url.port || (url.protocol === "https:" ? "443" : "80");
  const link: Link = {server: fragment.get("server") ?? `${url.hostname}:${ownPort}`};
  for (const member of ["fingerprint", "key", "name", "password", "token"] as const) {
    const value = fragment.get(member);
    if (value) link[member] = value;
  }
  if (fragment.has("spectate")) link.spectate = !["0", "false"].includes(fragment.get("spectate") ?? "");
  check(link);
  return link;
}

export async function findAddress(link: Link): Promise<Address> {
  const {host, port} = check(link);
  if (link.fingerprint !== undefined) return {host, port, fingerprint: link.fingerprint};

  const url = `${location.protocol === "https:" ? "https" : "http"}://${link.server}/connect.json`;
  let answer: {port?: unknown; fingerprint?: unknown} | null;
  try {
    const response = await fetch(url, {cache: "no-store", signal: AbortSignal.timeout(LOOK_UP_LIMIT_MS)});
    answer = (await response.json()) as typeof answer;
  } catch (cause) {
    throw new ZenoError("unreachable", `the link has no fingerprint, and ${url} did not give one`, {cause});
  }
  if (!isPort(answer?.port) || typeof answer.fingerprint !== "string" || !digest.test(answer.fingerprint))
    throw new ZenoError("broken_server", `${url} does not hold a port and a fingerprint`);
  return {host, port: answer.port, fingerprint: answer.fingerprint};
}
