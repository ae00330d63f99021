// Running the match from the dashboard, also behind a proxy and through an outage.
import assert from "node:assert/strict";
import {mkdtempSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {answer, button, hostPage, outcome} from "./browser.js";
import {setting, startServer, until} from "./programs.js";
import {QUIET_HOST, freePort, startProxy} from "./proxy.js";

test("the match's controls show the server's state, ask first, and act once", async (t) => {
  const maps = mkdtempSync(join(setting("SCRATCH"), "maps-"));
  const yard = {shapes: [{box: {center: [0, -1, 0], size: [9, 2, 9]}}], spawns: [[0, 0, 0]]};
  writeFileSync(join(maps, "yard.json"), JSON.stringify(yard));
  const server = await startServer(t, ["--set", `maps_dir=${maps}`]);
  const page = await hostPage(t, server.url);
  /** @type {string[]} */
  const changes = [];
  page.on("request", (request) => request.method() !== "GET" && changes.push(request.url().split("v1/")[1]));

  await page.route("**/time-scale", async (route) => {
    await outcome(page, "#time-form", "Under way");
    await page.locator("#time-scale").press("Enter");
    await route.continue();
  });
  await page.locator("#time-scale").fill("0.5");
  await button(page, "Set the time scale").click();
  await outcome(page, "#time-form", "Set the time scale to 0.5");
  await page.reload();
  await until("the box", async () => (await page.locator("#time-scale").inputValue()) === "0.5");

  await page.locator("#map-choice option", {hasText: "yard"}).waitFor({state: "attached"});
  await button(page, "Change the map").click();
  assert.match(await answer(page, "Cancel"), /Start arena again\?[^]*scores are wiped/);
  await page.locator("#map-choice").selectOption("yard.json");
  await button(page, "Change the map").click();
  await answer(page, "Change the map");
  await page.locator("#map-name", {hasText: "yard"}).waitFor();

  await page.locator("#drain").selectOption("drain");
  await button(page, "Apply to new players").click();
  await outcome(page, "#drain-form", "Began draining");
  // The second click of a double click, which comes after the reply.
  await page.mouse.down({clickCount: 2});
  await page.mouse.up({clickCount: 2});
  assert.equal((await server.status()).draining, true);
  await server.ask("drain", "PUT", {draining: false});
  await until("the choice", async () => (await page.locator("#drain").inputValue()) === "open");

  await button(page, "Reload the config").click();
  await answer(page, "Reload");
  await outcome(page, "#reload-form", "Reloaded");
  assert.deepEqual(changes, ["time-scale", "map", "drain", "reload"]);
});

test("the rules' form follows the schema and the server, and sends only edits", async (t) => {
  const server = await startServer(t, []);
  const page = await hostPage(t, server.url);
  const rule = (/** @type {string} */ name) => page.locator(`[id="rules.movement.${name}"]`);
  await page.locator("summary", {hasText: "movement"}).click();
  await page.getByText("2 is a double jump. From 0 to 3. Default: 1.").waitFor();
  await rule("max_jumps").fill("2");
  await rule("player_collision").selectOption("push");
  await server.ask("rules", "PATCH", {movement: {speed: 7}});
  await until("another's change", async () => (await rule("speed").inputValue()) === "7");
  await button(page, "Apply movement").click();
  await outcome(page, "#rules", "Set max_jumps to 2, player_collision to push.");
  const {movement} = await server.ask("rules");
  assert.deepEqual([movement.speed, movement.max_jumps, movement.player_collision], [7, 2, "push"]);
  await page.setViewportSize({width: 390, height: 500});
  await rule("height").fill("0.1");
  await rule("height").press("Enter");
  await outcome(page, "#rules", /Failed.*height/);
  const refusal = await page.locator("#rules output[data-kind=failed]").boundingBox();
  assert.ok(refusal && refusal.y < 500, "the refusal is below the window");

  await page.locator("#kind-set").selectOption("arrows");
  await page.locator("#kind-name").fill("bolt");
  await button(page, "Add").click();
  await page.locator("summary", {hasText: "arrows.bolt"}).click();
  await page.locator('[id="rules.arrows.bolt.homing"]').check();
  await page.locator('[id="rules.arrows.bolt.speed"]').fill("30");
  await button(page, "Apply arrows.bolt").click();
  await outcome(page, "#rules", "Set speed to 30, homing to true.");
  await button(page, "Remove arrows.bolt").click();
  await answer(page, "Remove");
  await outcome(page, "#rules", "Removed");
  assert.deepEqual(Object.keys((await server.ask("rules")).arrows), ["lob", "homing", "direct"]);
});

test("a game's status and parameters show, a removed kind comes back, and the server can be stopped", async (t) => {
  const built = join(setting("PROGRAMS"), "../examples/capture_the_flag");
  const config = join(setting("ROOT"), "examples/capture_the_flag/server.json");
  const server = await startServer(t, ["--config", config, "--mode", `${built}/mode.so`, "--step", `${built}/step.so`]);
  const page = await hostPage(t, server.url);
  await page.locator("#mode-status", {hasText: "Red 0 : 0 Blue"}).waitFor();
  await page.locator("summary", {hasText: "step"}).click();
  assert.equal(await page.getByLabel("dash_speed").inputValue(), "22");
  await page.locator("#kind-name").fill("slow");
  await button(page, "Add").click();
  await page.locator("summary", {hasText: "skills.slow"}).waitFor();

  await page.locator("#drain").selectOption("stop");
  await button(page, "Apply to new players").click();
  assert.match(await answer(page, "Drain and stop"), /0 connected players/);
  await page.getByText("The server cannot be reached. The page keeps trying.").waitFor();
});

test("behind nginx, an outage and a restart are told in a sentence", async (t) => {
  const flags = ["--set", `admin_bind=${QUIET_HOST}`, "--admin-port", String(await freePort())];
  const first = await startServer(t, [...flags, "--bots", "2"]);
  const proxy = await startProxy(t, first.url);
  const page = await hostPage(t, proxy.url);
  const opacity = () => page.locator("main").evaluate((main) => Number(getComputedStyle(main).opacity));
  await page.locator("#time-scale").fill("0.5");
  await button(page, "Set the time scale").click();
  await outcome(page, "#time-form", "Set the time scale to 0.5");

  await first.stop();
  await page.locator("#trouble", {hasText: /A proxy answered .* 502\..*What you see is from/}).waitFor();
  assert.ok((await opacity()) < 0.5);
  await button(page, "Set the time scale").click();
  await outcome(page, "#time-form", "It is not known whether this took effect");

  await startServer(t, [...flags, "--bots", "1"]);
  await page.getByText("The server restarted at").waitFor();
  await until("fresh data", async () => (await opacity()) === 1);
  assert.equal(await page.locator("#players label").count(), 1);
  assert.equal(await page.locator("#time-scale").inputValue(), "1");
  proxy.stop();
  await page.locator("#trouble", {hasText: "The server cannot be reached."}).waitFor();
});
