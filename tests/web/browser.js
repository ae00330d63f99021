// Real Chromium, which draws in software and can reach no name but those of loopback.
import assert from "node:assert/strict";
import {createRequire} from "node:module";
import {setting, source, until} from "./programs.js";

const {chromium} = createRequire(source("client/web/package.json"))("playwright-core");

const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
  "--allow-loopback-in-peer-connection", // for a machine with no other interface
  "--disable-features=WebRtcHideLocalIpsWithMdns", // or it would announce itself on the local network
];

// Few pixels, laid out as for a larger window.
export const DESKTOP = {viewport: {width: 900, height: 500}, deviceScaleFactor: 0.25};
export const PHONE = {viewport: {width: 390, height: 800}, deviceScaleFactor: 0.25, hasTouch: true, isMobile: true};

export const launch = () => chromium.launch({executablePath: setting("CHROMIUM"), args: FLAGS});

/** A new visitor's tab. Its `assertClean` fails after an exception, a breach of the page's policy or a foreign request. */
export async function newPage(t, browser, options = DESKTOP) {
  const context = await browser.newContext(options);
  t.after(() => context.close());
  const page = await context.newPage();
  page.setDefaultTimeout(60000);
  const faults = [];
  const requests = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  context.on("request", (request) => requests.push(request.url()));
  function assertClean() {
    assert.deepEqual(faults, []);
    assert.deepEqual([...new Set(requests.map((url) => new URL(url).origin))], [new URL(page.url()).origin]);
  }
  return Object.assign(page, {requests, assertClean});
}

export const selfOf = (page) => page.evaluate(() => window.zeno?.self());

export async function untilPlaying(page) {
  await until("the player to be shown", async () => {
    const [failure, detail, health] = await page
      .locator("#failure, #failure-detail, #own-health")
      .evaluateAll((all) =>
        ["failure", "failure-detail", "own-health"].map((id) => all.find((each) => each.id === id)?.textContent),
      );
    assert.ok(!failure, `${failure} (${detail})`);
    return health && (await page.locator("#hud").isVisible());
  });
}

export async function join(page, link) {
  await page.goto("about:blank");
  await page.goto(link);
  await untilPlaying(page);
}

export async function waitTicks(page, count) {
  const {tick} = await until("a prediction", () => selfOf(page));
  await until(`${count} ticks`, async () => (await selfOf(page))?.tick >= tick + count);
}

/** Waits until the server has the player a metre from where they were before `act`. Returns how they have moved. */
export async function movedBy(server, name, act) {
  const [x, , z] = (await server.player(name)).position;
  await act();
  return until(`${name} to move`, async () => {
    const {position} = await server.player(name);
    const way = {x: position[0] - x, z: position[2] - z};
    return Math.hypot(way.x, way.z) > 1 && way;
  });
}

export async function walk(page, server, name, key) {
  const way = await movedBy(server, name, () => page.keyboard.down(key));
  await page.keyboard.up(key);
  return way;
}
