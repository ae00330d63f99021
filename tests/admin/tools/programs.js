// Zeno's real programs, on loopback, for as long as one test runs.
import {spawn} from "node:child_process";
import {createSocket} from "node:dgram";
import {once} from "node:events";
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
 * @returns {{messages: () => string, stop: () => Promise<unknown>}}
 */
export function start(test, program, flags) {
  const child = spawn(join(setting("PROGRAMS"), program), flags, {
    env: {ZENO_ADMIN_TOKEN: TOKEN, XDG_CACHE_HOME: setting("SCRATCH")},
    stdio: ["ignore", "ignore", "pipe"],
  });
  let messages = "";
  child.stderr.on("data", (text) => (messages += text));
  test.after(() => child.kill());
  const exit = once(child, "exit");
  return {messages: () => messages, stop: () => (child.kill(), exit)};
}

/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */

/** @param {import("node:test").TestContext} test @param {string[]} flags */
export async function startServer(test, flags) {
  const server = start(test, "zeno-server", ["--bind", "127.0.0.1", "--port", "0", "--admin-port", "0", ...flags]);
  await until("the server", () => /listening on .*\n/.test(server.messages()));
  const address = server.messages().match(/listening on (.*)/)?.[1] ?? "";
  const url = server.messages().match(/admin port: (.*)/)?.[1] ?? "";
  /** @type {(path: string, method?: string, body?: object) => Promise<any>} */
  const ask = async (path, method = "GET", body = undefined) => {
    const headers = {Authorization: `Bearer ${TOKEN}`};
    return (await fetch(`${url}v1/${path}`, {method, headers, body: body && JSON.stringify(body)})).json();
  };
  /** @type {() => Promise<string[]>} */
  const names = async () => (await ask("players")).players.map((/** @type {{name: string}} */ {name}) => name);
  return {address, url, stop: server.stop, ask, names, status: () => ask("status")};
}

/**
 * A client cannot choose its own address, so its datagrams go through a socket that has the wanted one.
 * @param {import("node:test").TestContext} test @param {Server} server @param {string} name @param {string} [from]
 */
export async function joinAs(test, server, name, from = "127.0.0.1") {
  const serverPort = Number(server.address.split(":")[1]);
  const relay = createSocket("udp4").bind(0, from);
  let clientPort = 0;
  relay.on("message", (datagram, sender) => {
    if (sender.port !== serverPort) clientPort = sender.port;
    relay.send(datagram, sender.port === serverPort ? clientPort : serverPort, "127.0.0.1");
  });
  test.after(() => relay.close());
  await once(relay, "listening");
  const address = `${from}:${relay.address().port}`;
  const client = start(test, "zeno-client", ["--headless", "--connect", address, "--name", name]);
  await until(`${name} to join`, async () => (await server.names()).includes(name));
  return client;
}
