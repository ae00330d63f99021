import assert from "node:assert/strict";
import {writeFile} from "node:fs/promises";
import {join} from "node:path";
import {test} from "node:test";
import {setTimeout as sleep} from "node:timers/promises";
import {build, createServer} from "vite";
import {startCaptureTheFlag, startServer, until} from "../web/programs.js";
import {connect, game, openPage, origin, untilInPage} from "./rig.js";

test("a game joins from Vite's build and from its development server", async (t) => {
  const {link} = await startServer(t);
  await build({root: game, base: "./", logLevel: "warn"});
  const vite = await (await createServer({root: game, logLevel: "warn", server: {host: "127.0.0.1", port: 0}})).listen();
  t.after(() => vite.close());
  for (const url of [`${origin}/dist/index.html`, vite.resolvedUrls?.local[0]])
    await untilInPage(await openPage(t, link({}, url)), () => document.title === "Ada is moving");
});

test("a plain module plays capture the flag with its step on a poor link, and leaves", async (t) => {
  const {target, players} = await startCaptureTheFlag(t, ["--bots", "3"]);
  const page = await openPage(t);
  const server = target.server.replace("127.0.0.1", "server.test");
  const conditions = {latencyMs: 100, jitterMs: 10, lossPercent: 10};
  assert.equal(await connect(page, {server, name: "Zoë", conditions, wasm: "capture_the_flag.wasm"}), "joined");
  await page.evaluate(() => {
    client.on("chat", ({name, text}) => (document.title = `${name}: ${text}`));
    client.setControls({moveX: 1, moveZ: 0, yawDegrees: 90, pitchDegrees: 0, run: true, buttons: 0});
    client.say("<b>héllo</b>");
  });
  await untilInPage(page, () => document.title === "Zoë: <b>héllo</b>");
  await untilInPage(page, () => client.scores().rows.length === 4 && client.statistics().snapshots > 100);

  const seen = await page.evaluate(() => {
    const player = client.self()?.player;
    const {x = 0, y = 0, z = 0} = player?.position ?? {};
    return {
      player,
      radius: client.details(player?.id ?? zeno.NOBODY)?.radius,
      statistics: client.statistics(),
      speed: client.rule("rules.movement.speed")?.value,
      kinds: client.arrowKinds().map(({name, cooldownSeconds}) => [name, cooldownSeconds]),
      ground: client.castRay({x, y: y + 1, z}, {x, y: y - 50, z}),
      middle: client.curvePoint([{x: 0, y: 0, z: 0}, {x: 1, y: 2, z: 0}, {x: 2, y: 0, z: 4}], 0.5),
      hasMover: client.entities().some(({solid}) => solid),
      hasMap: client.map.indices.length > 0 && client.map.markers.some(({properties}) => properties.size > 0),
      reuses: client.self() === client.self() && client.entities()[0] === client.entities()[0],
      takesTooMuch: client.say("x".repeat(5000)) || client.sendMessage(new Uint8Array(257)),
    };
  });
  assert.equal(seen.player?.name, "Zoë");
  assert.equal(seen.player.yawDegrees, 90);
  assert.equal(seen.statistics.corrections.unexplained, 0);
  assert.ok(seen.statistics.snapshotsLost > 0 && seen.statistics.roundTripMs > 90, JSON.stringify(seen.statistics));
  assert.ok(seen.radius && seen.ground && seen.hasMover && seen.hasMap && seen.reuses && !seen.takesTooMuch, JSON.stringify(seen));
  assert.deepEqual([seen.speed, seen.kinds, seen.middle], [6, [["lob", 1.5]], {x: 1, y: 1, z: 1}]);

  await page.evaluate(() => client.leave());
  await until("the player to be gone", async () => (await players()).length === 3);
});

test("a map is downloaded once, with no secure context, and a damaged copy is replaced", async (t) => {
  const {target} = await startServer(t);
  const page = await openPage(t);
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await page.addInitScript(() => {
    const create = RTCPeerConnection.prototype.createDataChannel;
    /** @param {string} label @param {RTCDataChannelInit} [options] */
    RTCPeerConnection.prototype.createDataChannel = function (label, options) {
      const channel = create.call(this, label, options);
      if (options?.id === 2) channel.addEventListener("message", () => (document.title = "downloaded"));
      return channel;
    };
  });
  /** Counts the stored maps, once what was written before has been stored. @param {boolean} damages */
  const countMaps = (damages) => page.evaluate((damages) => new Promise((resolve) => {
    const opening = indexedDB.open("zeno");
    opening.onsuccess = () => {
      const store = opening.result.transaction("maps", "readwrite").objectStore("maps");
      const all = store.getAll();
      all.onsuccess = () => damages && store.put({...all.result[0], bytes: all.result[0].bytes.fill(7, 100, 200)});
      store.transaction.oncomplete = () => resolve(all.result.length);
    };
  }), damages);
  async function downloads() {
    await page.reload();
    assert.equal(await connect(page, target), "joined");
    assert.equal(await countMaps(false), 1);
    return (await page.title()) === "downloaded";
  }
  assert.deepEqual([await downloads(), await downloads()], [true, false]);
  await countMaps(true);
  assert.deepEqual([await downloads(), await downloads()], [true, false]);
});

test("a tab with no frames and no timers keeps its player, and a stopped one resumes it", async (t) => {
  const {target, players} = await startServer(t, ["--set", "timeout=2"]);
  const page = await openPage(t);
  assert.equal(await connect(page, target), "joined");
  const identify = () => page.evaluate(() => {
    const {id, generation} = client.self()?.player ?? {};
    return {id, generation, state: client.status.state, resumes: client.statistics().resumes};
  });
  await page.evaluate(() => {
    for (let timer = Number(setTimeout(() => undefined)); timer > 0; timer--) clearInterval(timer);
  });
  await untilInPage(page, () => client.self() !== null);
  const before = await identify();
  await sleep(3000);
  assert.deepEqual(await identify(), before);

  const session = await page.context().newCDPSession(page);
  await session.send("Debugger.enable");
  await session.send("Debugger.pause");
  await until("the server to give up", async () => (await players())[0].state === "away");
  await session.send("Debugger.resume");
  await untilInPage(page, () => client.statistics().resumes > 0 && client.status.state === "playing" && client.self() !== null);
  assert.deepEqual(await identify(), {...before, resumes: 1});

  await page.goto("about:blank");
  await until("a closed page's player to be gone", async () => (await players()).length === 0);
});

test("a large map arrives with progress over a slow link, and the server changes it", async (t) => {
  const path = join(game, "large.json");
  const shapes = Array.from({length: 10000}, (_, i) => ({box: {center: [i % 100, -1, Math.floor(i / 100)], size: [0.9, 1, 0.9]}}));
  await writeFile(path, JSON.stringify({shapes, spawns: [{position: [50, -0.5, 50]}]}));
  const {target, admin} = await startServer(t, ["--map", path]);
  const page = await openPage(t);
  const seen = await page.evaluate(async (target) => {
    const progress = [0];
    client = await (await zeno.loadZeno()).connect({
      ...target,
      conditions: {latencyMs: 1000},
      onProgress: ({mapBytes, mapBytesReceived}) => mapBytes > 0 && progress.push(mapBytesReceived / mapBytes),
    });
    client.setConditions({});
    client.on("map", ({indices}) => (document.title = indices.length < 30000 ? "small" : "large"));
    return {
      isPartWay: progress.some((share) => share > 0 && share < 1),
      startsOver: progress.some((share, i) => share < progress[i - 1]),
      triangles: client.map.indices.length / 3,
    };
  }, target);
  assert.deepEqual(seen, {isPartWay: true, startsOver: false, triangles: 12 * shapes.length});
  await admin("PUT", "map", {path: ""});
  await untilInPage(page, () => document.title === "small" && client.status.state === "playing" && client.self() !== null);
});
