// What the dashboard shows, and to whom.
import assert from "node:assert/strict";
import {once} from "node:events";
import {writeFileSync} from "node:fs";
import {createServer} from "node:http";
import {join} from "node:path";
import {test} from "node:test";
import {choose, newPage, pixelsOf, signIn} from "./browser.js";
import {TOKEN, setting, start, startServer, until} from "./programs.js";

const MARKUP_NAME = "<img src=x onerror=alert(1)>";

test("it shows the match live, needs nothing from elsewhere, and keeps names as text", async (t) => {
  const server = await startServer(t, ["--bots", "5", "--name", "<i>Friday</i>"]);
  start(t, "zeno-client", ["--headless", "--connect", server.address, "--name", MARKUP_NAME]);
  const page = await newPage(t);
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => request.url().startsWith(server.url) || faults.push(request.url()));
  await page.goto(server.url);

  await choose(page, MARKUP_NAME);
  await page.locator("#figures", {hasText: "6 of 64"}).waitFor();
  assert.equal(await page.locator("h1").textContent(), "<i>Friday</i>");
  assert.equal(await page.locator("img, i").count(), 0);
  assert.ok(await page.getByRole("button", {name: "Kick"}).isDisabled());

  const players = () => pixelsOf(page, "#map", [255, 209, 102]);
  await until("players on the map", players);
  const before = await players();
  await until("the players to move", async () => (await players()) !== before);
  await until("the graph", () => pixelsOf(page, "#graph", [95, 211, 154]));
  await page.getByLabel("Find a player").fill("BOT 3");
  assert.equal(await page.locator(".player:visible:has(input)").count(), 1);
  assert.deepEqual(faults, []);

  await signIn(page, "not-the-token-at-all");
  await page.getByText("the admin token is wrong").waitFor();
  await server.ask("time-scale", "PUT", {scale: 0.75});
  await page.getByText("× 0.75").waitFor();
});

test("under another name it shows nothing until it has the token", async (t) => {
  const server = await startServer(t, ["--bots", "1"]);
  const page = await newPage(t);
  await page.goto(server.url.replace("127.0.0.1", "rebound.test"));
  await page.getByText("Sign in with the admin token to watch").waitFor();
  assert.equal(await page.locator("#players label").count(), 0);
  await signIn(page, TOKEN);
  await page.getByText("house bot 1").waitFor();
});

test("a page from elsewhere can neither read nor change anything", async (t) => {
  const server = await startServer(t, []);
  const elsewhere = createServer((_, response) => response.end("elsewhere")).listen(0, "127.0.0.1");
  t.after(() => elsewhere.close());
  await once(elsewhere, "listening");
  const page = await newPage(t);
  await page.goto(`http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (elsewhere.address()).port}/`);

  const outcomes = await page.evaluate(async ([url, token]) => {
    const attempts = await Promise.allSettled([
      fetch(`${url}v1/players`),
      fetch(`${url}v1/drain`, {method: "PUT", headers: {Authorization: `Bearer ${token}`}}),
      fetch(`${url}v1/bans`, {method: "POST", mode: "no-cors", body: '{"address": "192.0.2.1"}'}),
    ]);
    return attempts.map(({status}) => status);
  }, [server.url, TOKEN]);
  assert.deepEqual(outcomes, ["rejected", "rejected", "rejected"]);
  assert.equal((await server.status()).draining, false);
  const bans = await fetch(`${server.url}v1/bans`, {headers: {Authorization: `Bearer ${TOKEN}`}});
  assert.deepEqual(await bans.json(), {bans: []});
});

test("the map shows a mover where it is now, and a bubble, and both are listed", async (t) => {
  const path = join(setting("SCRATCH"), "ferry.json");
  const stops = [{seconds: 0, position: [-10, 1, 0]}, {seconds: 20, position: [10, 1, 0], yaw: 180}];
  writeFileSync(path, JSON.stringify({
    shapes: [{box: {center: [0, -0.5, 0], size: [40, 1, 40]}}],
    spawns: [[0, 0, 10]],
    movers: [{name: "ferry", color: "#00ff00", shapes: [{box: {size: [6, 1, 2]}}], path: stops, repeat: true}],
    entities: [{name: "bog", color: "#ff00ff", position: [5, 0, -10], sphere: 8, time_scale: 0.5}],
  }));
  const server = await startServer(t, ["--map", path, "--bots", "3"]);
  const {movers, bubbles} = await (await fetch(`${server.url}v1/positions`)).json();
  const [[x0, z0], , [x2, z2]] = movers[0].outline;
  assert.ok(Math.abs(Math.hypot(x2 - x0, z2 - z0) - Math.hypot(6, 2)) < 0.02);
  assert.deepEqual([bubbles[0].center, bubbles[0].radius, bubbles[0].time_scale], [[5, -10], 4, 0.5]);

  const page = await newPage(t);
  await page.goto(server.url);
  await page.locator("#entities tr", {hasText: "bog"}).getByText("5.0, 0.0, -10.0").waitFor();
  await page.locator("#entities tr", {hasText: "ferry"}).waitFor();
  await until("the bubble", () => pixelsOf(page, "#map", [255, 0, 255]));
  const ferry = () => pixelsOf(page, "#map", [0, 255, 0]);
  await until("the ferry", ferry);
  const before = await ferry();
  await until("the ferry to move", async () => (await ferry()) !== before);
});
