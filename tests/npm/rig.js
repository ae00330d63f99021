// Real servers and a real Chromium on loopback, with the game that run.sh has made from the tarball.
import {spawn} from "node:child_process";
import {once} from "node:events";
import {readFile} from "node:fs/promises";
import {createServer} from "node:http";
import {extname, join} from "node:path";
import {after} from "node:test";
import {setTimeout as sleep} from "node:timers/promises";
import {chromium} from "playwright-core";

/** @typedef {import("node:test").TestContext} Test */
/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("../../client/web/dist/index.js").ConnectOptions} ConnectOptions */

const {BUILD = "", ROOT = "", SCRATCH = "", CHROMIUM} = process.env;
const ADMIN_TOKEN = "0123456789-abcdefghij";
export const game = join(SCRATCH, "game");
export const captureTheFlag = [
  ...["--config", `${ROOT}/examples/capture_the_flag/server.json`],
  ...["--mode", `${BUILD}/examples/capture_the_flag/mode.so`, "--step", `${BUILD}/examples/capture_the_flag/step.so`],
];

// The game is at a name, since a page at a loopback address would count as a secure context.
export const browserFlags = [
  "--allow-loopback-in-peer-connection",
  "--disable-features=WebRtcHideLocalIpsWithMdns,LocalNetworkAccessChecks",
  "--host-resolver-rules=MAP *.test 127.0.0.1, MAP *.test. 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
];
const browser = await chromium.launch({executablePath: CHROMIUM, args: browserFlags});
const site = createServer((request, response) => {
  const path = join(game, new URL(request.url ?? "", "http://game.test").pathname);
  const type = {".html": "text/html", ".js": "text/javascript"}[extname(path)] ?? "application/octet-stream";
  readFile(path).then(
    (bytes) => response.writeHead(200, {"Content-Type": type}).end(bytes),
    () => response.writeHead(404).end(),
  );
}).listen(0, "127.0.0.1");
await once(site, "listening");
export const origin = `http://game.test:${/** @type {import("node:net").AddressInfo} */ (site.address()).port}`;
after(() => browser.close().finally(() => site.close()));

/** @param {string} what @param {() => unknown} isTrue */
export async function until(what, isTrue) {
  for (const deadline = Date.now() + 30000; !(await isTrue()); await sleep(50))
    if (Date.now() > deadline) throw new Error(`waited 30 s for ${what}`);
}

/** @param {Test} test @param {string[]} flags @param {Record<string, string>} variables */
export async function startServer(test, flags = [], variables = {}) {
  const ports = ["--bind", "127.0.0.1", "--port", "0", "--admin-port", "0", "--set", "web_port=0"];
  const child = spawn(`${BUILD}/bin/zeno-server`, [...ports, ...flags], {
    env: {ZENO_ADMIN_TOKEN: ADMIN_TOKEN, ...variables},
    stdio: ["ignore", "ignore", "pipe"],
  });
  test.after(() => child.kill("SIGKILL"));
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  await until("the server's link", () => {
    if (child.exitCode !== null) throw new Error(log);
    return /admin port: .*\n/.test(log) && /fingerprint=\w{64}/.test(log);
  });
  const [fragment, server, fingerprint] = /#server=([^&]+)&fingerprint=(\w+)/.exec(log) ?? [];
  const adminUrl = /admin port: (.*)/.exec(log)?.[1];

  /** @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
  async function admin(method, path, body) {
    const headers = {Authorization: `Bearer ${ADMIN_TOKEN}`};
    const response = await fetch(`${adminUrl}v1/${path}`, {method, headers, body: JSON.stringify(body)});
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  const players = async () => (await admin("GET", "players")).players;
  return {fragment, link: {server: server ?? "", fingerprint}, admin, players, process: child};
}

/** A page that fails the test if its script throws. @param {Test} test */
export async function openPage(test, url = `${origin}/plain.html`) {
  const page = await browser.newPage();
  /** @type {Error[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  test.after(async () => {
    await page.close();
    if (errors.length > 0) throw errors[0];
  });
  await page.goto(url);
  return page;
}

/** Sets the page's `client`. Gives "joined", or the reason. @param {Page} page @param {ConnectOptions & {wasm?: string}} options */
export function connect(page, options) {
  return page.evaluate(async (options) => {
    try {
      client = await (await zeno.loadZeno(options)).connect(options);
      return "joined";
    } catch (error) {
      if (error instanceof zeno.ZenoError) return error.reason;
      throw error;
    }
  }, options);
}

/** @param {Page} page @param {() => unknown} isTrue */
export function untilInPage(page, isTrue) {
  return until(String(isTrue), () => page.evaluate(isTrue));
}
