// Zeno's real programs, on loopback, for as long as one test runs. The npm package's tests use them too.
import {spawn} from "node:child_process";
import {cpSync, mkdtempSync} from "node:fs";
import {join} from "node:path";
import {setTimeout as sleep} from "node:timers/promises";
import {fileURLToPath} from "node:url";

/** @typedef {import("node:test").TestContext} Test */
/** @typedef {Record<string, string>} Texts */

const TOKEN = "0123456789-abcdefghij";

/** @param {string} name */
export function setting(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set; use the run.sh beside the test`);
  return value;
}

export const built = (/** @type {string} */ path) => join(setting("BUILD"), path);
export const source = (/** @type {string} */ path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const newFolder = () => mkdtempSync(join(setting("SCRATCH"), "test-"));

/**
 * Returns the first truthy value of `find`.
 * @template T @param {string} what @param {() => T} find @returns {Promise<NonNullable<Awaited<T>>>}
 */
export async function until(what, find) {
  for (const deadline = Date.now() + 60000; Date.now() < deadline; await sleep(50)) {
    const found = await find();
    if (found) return found;
  }
  throw new Error(`waited a minute for ${what}`);
}

/** @param {Test} t @param {string} program @param {string[]} flags @param {Texts} variables */
export function start(t, program, flags, variables = {}) {
  const env = {ZENO_ADMIN_TOKEN: TOKEN, XDG_CACHE_HOME: setting("SCRATCH"), ...variables};
  const child = spawn(built(`bin/${program}`), flags, {env, stdio: ["ignore", "ignore", "pipe"]});
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  t.after(() => child.kill("SIGKILL")); // which also ends one that a test has suspended
  const logged = (/** @type {RegExp} */ pattern) =>
    until(`${program} to log ${pattern}`, () => {
      if (child.exitCode !== null) throw new Error(`${program} has exited:\n${log}`);
      return log.match(pattern)?.[1];
    });
  return {logged, child};
}

/** @param {Test} t @param {string[]} flags @param {Texts} variables */
export async function startServer(t, flags = [], variables = {}) {
  const ports = ["--bind", "127.0.0.1", "--port", "0", "--admin-port", "0", "--web-port", "0"];
  const {logged, child} = start(t, "zeno-server", [...ports, ...flags], {ZENO_WEB_ROOT: built("web"), ...variables});
  const address = await logged(/listening on (.*)\n/);
  const adminUrl = await logged(/admin port: (.*)\n/);
  const loggedLink = await logged(/to join in a browser: (.*)\n/);
  const {origin, port, hash} = new URL(loggedLink);
  const {server, fingerprint} = Object.fromEntries(new URLSearchParams(hash.slice(1)));

  /** @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
  async function admin(method, path, body) {
    const headers = {authorization: `Bearer ${TOKEN}`, "content-type": "application/json"};
    const reply = await fetch(`${adminUrl}v1/${path}`, {method, headers, body: JSON.stringify(body)});
    if (!reply.ok) throw new Error(`${method} ${path}: ${await reply.text()}`);
    return reply.json();
  }

  /** The logged link, with changes to its fragment, and perhaps to another host's copy of the page. */
  const link = (/** @type {Texts} */ changes = {}, page = loggedLink) =>
    new URL(`#${new URLSearchParams({server, fingerprint, ...changes})}`, page).href;

  /** @returns {Promise<any[]>} */
  const players = async () => (await admin("GET", "players")).players;
  const player = async (/** @type {string} */ name) => (await players()).find((each) => each.name === name);
  return {address, origin, webPort: Number(port), target: {server, fingerprint}, link, admin, players, player, child};
}

/**
 * With a copy of the page that holds the game's own module.
 * @param {Test} t @param {string[]} flags @param {Texts} variables
 */
export async function startCaptureTheFlag(t, flags = [], variables = {}) {
  const page = newFolder();
  cpSync(built("web"), page, {recursive: true, filter: (path) => !path.includes("zeno.wasm")});
  cpSync(built("wasm/examples/capture_the_flag/capture_the_flag.wasm"), join(page, "zeno.wasm"));
  const step = ["--step", built("examples/capture_the_flag/step.so")];
  const game = [
    "--config",
    source("examples/capture_the_flag/server.json"),
    "--mode",
    built("examples/capture_the_flag/mode.so"),
  ];
  return {step, ...(await startServer(t, [...game, ...step, ...flags], {ZENO_WEB_ROOT: page, ...variables}))};
}
