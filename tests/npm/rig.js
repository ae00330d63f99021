// A real Chromium on loopback, with the game that run.sh has made from the tarball.
import {once} from "node:events";
import {readFile} from "node:fs/promises";
import {createServer} from "node:http";
import {extname, join} from "node:path";
import {after} from "node:test";
import {chromium} from "playwright-core";
import {setting, until} from "../web/programs.js";

/** @typedef {import("node:test").TestContext} Test */
/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("../../client/web/dist/index.js").ConnectOptions} ConnectOptions */

export const game = join(setting("SCRATCH"), "game");

// The game is at a name, since a page at a loopback address would count as a secure context.
const browserFlags = [
  "--allow-loopback-in-peer-connection",
  "--disable-features=WebRtcHideLocalIpsWithMdns,LocalNetworkAccessChecks",
  "--host-resolver-rules=MAP *.test 127.0.0.1, MAP *.test. 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--no-proxy-server",
];
export const browser = await chromium.launch({executablePath: setting("CHROMIUM"), args: browserFlags});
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
