// Zeno's real programs, on loopback, for as long as one test runs.
import {spawn} from "node:child_process";
import {join} from "node:path";
import {setTimeout as sleep} from "node:timers/promises";

export const TOKEN = "0123456789-abcdefghij";

/** @param {string} name @returns {string} */
export function setting(name) {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set; run tests/admin/tools.sh`);
  return value;
}

/** @param {string} what @param {() => unknown} isTrue */
export async function until(what, isTrue) {
  for (const deadline = Date.now() + 60000; !(await isTrue()); await sleep(50))
    if (Date.now() > deadline) throw new Error(`waited a minute for ${what}`);
}

/**
 * @param {import("node:test").TestContext} test @param {string} program @param {string[]} flags
 * @returns {{messages: () => string, stop: () => void}}
 */
export function start(test, program, flags) {
  const child = spawn(join(setting("PROGRAMS"), program), flags, {
    env: {ZENO_ADMIN_TOKEN: TOKEN, XDG_CACHE_HOME: setting("SCRATCH")},
    stdio: ["ignore", "ignore", "pipe"],
  });
  let messages = "";
  child.stderr.on("data", (text) => (messages += text));
  test.after(() => child.kill());
  return {messages: () => messages, stop: () => child.kill()};
}

/**
 * @param {import("node:test").TestContext} test @param {string[]} flags
 * @returns {Promise<{address: string, url: string, stop: () => void, status: () => Promise<any>}>}
 */
export async function startServer(test, flags) {
  const server = start(test, "zeno-server", ["--bind", "127.0.0.1", "--port", "0", "--admin-port", "0", ...flags]);
  await until("the server", () => /listening on .*\n/.test(server.messages()));
  const address = server.messages().match(/listening on (.*)/)?.[1] ?? "";
  const url = server.messages().match(/admin port: (.*)/)?.[1] ?? "";
  return {address, url, stop: server.stop, status: async () => (await fetch(`${url}v1/status`)).json()};
}
