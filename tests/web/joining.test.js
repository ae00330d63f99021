// Links, failures, the map's download, and coming back.
import assert from "node:assert/strict";
import {execFileSync} from "node:child_process";
import {once} from "node:events";
import {readFileSync, writeFileSync} from "node:fs";
import {readFile} from "node:fs/promises";
import {createServer} from "node:https";
import {extname} from "node:path";
import {after, test} from "node:test";
import {DESKTOP, join, launch, movedBy, newPage, selfOf, untilPlaying, walk} from "./browser.js";
import {openPlainTab} from "./plain_tab.js";
import {built, newFolder, startCaptureTheFlag, startServer, until} from "./programs.js";
import {startRelay} from "./relay.js";

const TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"};

const browser = await launch();
after(() => browser.close());

/** A host that knows nothing of Zeno, and keeps the page in a folder. */
async function hostOnHttps(t) {
  const pem = `${newFolder()}/host.pem`;
  execFileSync(
    "openssl",
    ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=games.test", "-keyout", pem, "-out", pem],
    {stdio: "pipe"},
  );
  const host = createServer({key: readFileSync(pem), cert: readFileSync(pem)}, (request, response) => {
    const name = /^\/play\/([\w.]*)$/.exec(request.url)?.[1] || "index.html";
    readFile(built(`web/${name}`)).then(
      (bytes) =>
        response.writeHead(200, {"content-type": TYPES[extname(name)] ?? "application/octet-stream"}).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  t.after(() => host.close());
  return `https://games.test:${host.address().port}/play/`;
}

async function assertSays(page, sentence) {
  assert.match(await page.getByRole("alert").textContent(), sentence);
}

async function assertFails(page, link, sentence) {
  await page.goto("about:blank");
  await page.goto(link);
  await assertSays(page, sentence);
}

test("a page on another origin, on HTTPS, joins with only the link", async (t) => {
  const server = await startServer(t);
  const page = await newPage(t, browser, {...DESKTOP, ignoreHTTPSErrors: true});
  await join(page, server.link({name: "Ann"}, await hostOnHttps(t)));
  await walk(page, server, "Ann", "w");
  assert.equal(await page.evaluate(() => isSecureContext), true);
  page.assertClean();
});

test("the server's own page needs no fragment, asks for the password, and tells of a kick and a ban", async (t) => {
  const server = await startServer(t, [], {ZENO_PASSWORD: "open sesame"});
  const page = await newPage(t, browser);
  const submit = async (label, text) => {
    await page.getByLabel(label).fill(text);
    await page.keyboard.press("Enter");
  };
  await page.goto(server.origin);
  await submit("Your name", "Ann");
  await assertSays(page, /needs a password/);
  await submit("Password", "guess");
  await assertSays(page, /password is wrong/);
  await submit("Password", "open sesame");
  await untilPlaying(page);

  await server.admin("POST", `players/${(await server.player("Ann")).id}/kick`, {reason: "<b>too good</b>"});
  await assertSays(page, /removed you/);
  assert.match(await page.locator("#failure-detail").textContent(), /<b>too good<\/b>/);
  await server.admin("POST", "bans", {address: "127.0.0.1"});
  await submit("Your name", "Bob");
  await assertSays(page, /are banned/);
  page.assertClean();
});

test("each way of failing to join has its sentence", async (t) => {
  const server = await startServer(t, ["--max-players", "1", "--bots", "1", "--set", "spectators=false"]);
  const link = (changes) => server.link({name: "Ann", ...changes});
  const [page, unanswered] = [await newPage(t, browser), await newPage(t, browser)];
  await unanswered.goto(link({server: (await startRelay(t, server.webPort, 100)).server}));
  await assertFails(page, link({fingerprint: "abc"}), /link is damaged/);
  await assertFails(page, link({fingerprint: "ab".repeat(32)}), /not the server/);
  await assertFails(page, link({key: "ab".repeat(32)}), /not the server/);
  await assertFails(page, link({spectate: "1"}), /no spectators/);
  await assertFails(page, link(), /is full/);
  await server.admin("PUT", "drain", {draining: true});
  await assertFails(page, link(), /about to close/);
  await assertFails(page, (await startCaptureTheFlag(t)).link({name: "Ann"}, server.origin), /another game/);

  await page.route("**/zeno.wasm", (route) => route.fulfill({status: 404}));
  await assertFails(page, link(), /did not load/);
  await page.addInitScript(() => delete window.RTCPeerConnection);
  await assertFails(page, link(), /cannot run the game/);
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await assertFails(page, link(), /cannot draw the game/);
  await assertSays(unanswered, /did not answer/);
});

test("markup in names and chat stays text, for a player and a spectator", async (t) => {
  const [name, line] = ["<img src=x onerror=alert(1)>", "<script>alert(2)</script> &amp; <a href=//x.test>wasd</a>"];
  const server = await startCaptureTheFlag(t, ["--name", "<i>Friday</i>"]);
  const [player, spectator] = [await newPage(t, browser), await newPage(t, browser)];
  await spectator.goto(server.link({name: "Eve", spectate: "1"}));
  await spectator.locator("#hud").waitFor();
  await join(player, server.link({name}));
  assert.equal(await player.locator("#own-name").textContent(), name);

  const {exactPosition} = await until("a landing", async () => {
    const self = await selfOf(player);
    return self.player.grounded && self;
  });
  await player.keyboard.press("Enter");
  await player.keyboard.insertText(line);
  await player.keyboard.down("w");
  await player.keyboard.press("Enter");
  for (const page of [player, spectator]) {
    assert.equal(await page.locator("#chat-lines p", {hasText: "alert(2)"}).textContent(), `${name}: ${line}w`);
    await page.keyboard.down("Tab");
    await page.locator("#score-rows").getByText(name).waitFor();
    assert.match(await page.locator("#scores-title").textContent(), /^<i>Friday<\/i>/);
  }
  assert.equal(await spectator.locator("#tags .player").textContent(), name);
  assert.deepEqual((await selfOf(player)).exactPosition, exactPosition, "typing moves nobody");
  for (const page of [player, spectator]) {
    assert.equal(await page.locator("#hud :is(img, script, a), #scores i, #server-name *").count(), 0);
    page.assertClean();
  }
});

test("a hidden tab keeps its player, and a frozen one comes back to it", async (t) => {
  const server = await startServer(t, ["--set", "timeout=2"]);
  const tab = await openPlainTab(t, browser, server.link({name: "Ann"}));
  const self = () => tab.evaluate(() => window.zeno?.self());
  // Chromium may drop the input of a tab that has not painted yet.
  const hold = (code) =>
    until(`${code} to move the player`, async () => {
      await tab.send("Input.dispatchKeyEvent", {type: "keyDown", code});
      return (await self())?.player.moving;
    });
  const hasState = (state) => until(state, async () => (await server.player("Ann")).state === state);
  const {id, generation} = (await until("the player", self)).player;
  await movedBy(server, "Ann", () => hold("KeyW"));

  await tab.hide();
  await until("the tab to be hidden", () => tab.evaluate(() => document.hidden));
  const {tick} = await self();
  await until("more than the timeout", async () => (await self())?.tick > tick + 150);
  assert.equal((await self()).player.moving, false);
  await hasState("playing");

  await tab.send("Page.setWebLifecycleState", {state: "frozen"});
  await hasState("away");
  await tab.send("Page.setWebLifecycleState", {state: "active"});
  await tab.show();
  await hasState("playing");
  await movedBy(server, "Ann", () => hold("KeyS"));

  const {player} = await self();
  assert.deepEqual([player.id, player.generation, (await server.players()).length], [id, generation, 1]);
  const {resumes, corrections} = await tab.evaluate(() => window.zeno.statistics());
  assert.ok(resumes >= 1);
  assert.equal(corrections.unexplained, 0);
});

test("the map downloads with a progress bar", async (t) => {
  const map = `${newFolder()}/pillars.json`;
  const pillars = Array.from({length: 4000}, (_, i) => ({
    box: {size: [1, 2 + Math.sin(i), 1], center: [200 + (i % 60) + Math.sin(i), 0, i / 20]},
  }));
  writeFileSync(
    map,
    JSON.stringify({shapes: [{box: {size: [40, 1, 40], center: [0, -0.5, 0]}}, ...pillars], spawns: [[0, 0, 0]]}),
  );
  const server = await startServer(t, ["--map", map]);
  const page = await newPage(t, browser);
  await page.addInitScript(() => {
    window.shares = [];
    const note = () => window.shares.push(document.getElementById("progress").position);
    new MutationObserver(note).observe(document, {subtree: true, attributeFilter: ["value"]});
  });

  await join(page, server.link({name: "Ann"}));
  assert.ok((await page.evaluate(() => window.shares)).some((share) => share > 0 && share < 1));
  assert.equal(await page.evaluate(() => window.zeno.map.indices.length), 4001 * 36);
  page.assertClean();
});
