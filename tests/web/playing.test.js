// Whole games, through a link that loses datagrams.
import assert from "node:assert/strict";
import {after, test} from "node:test";
import {PHONE, join, launch, movedBy, newPage, selfOf, untilPlaying, waitTicks, walk} from "./browser.js";
import {start, startCaptureTheFlag, startServer, until} from "./programs.js";
import {startRelay} from "./relay.js";

const browser = await launch();
after(() => browser.close());

const statisticsOf = (page) => page.evaluate(() => window.zeno.statistics());
const banner = (page, text) => page.locator("#banners").getByText(text);
const heard = (page, type) => until(type, () => page.evaluate((type) => window.heard.includes(type), type));

async function joinBesideBots(t, server, botFlags = []) {
  start(t, "zeno-bots", ["--connect", server.address, "--count", "3", ...botFlags]);
  const relay = await startRelay(t, server.webPort, 5);
  const page = await newPage(t, browser);
  await page.goto(server.link({server: relay.server}));
  await page.getByLabel("Your name").fill("Ann");
  await page.getByRole("button", {name: "Play"}).click();
  await untilPlaying(page);
  await page.evaluate(() => {
    const {zeno} = window;
    window.heard = [];
    for (const type of ["arrow_fired", "action", "knockback", "jump"])
      zeno.on(type, ({player}) => player === zeno.self().player.id && window.heard.push(type));
    for (const type of ["arrow_hit", "arrow_expired"])
      zeno.on(type, ({other}) => other === zeno.self().player.id && window.heard.push("arrow_ended"));
  });
  await until("a bot in view", () => page.evaluate(() => window.zeno.others().length > 0));

  await page.keyboard.down("Tab");
  await until("four rows of scores", async () => (await page.locator("#score-rows tr").count()) === 4);
  await page.keyboard.up("Tab");
  await page.mouse.click(450, 250);
  await until("the pointer lock", () => page.evaluate(() => document.pointerLockElement?.id === "view"));
  return {page, relay};
}

async function walkAhead(page, server) {
  const yaw = ((await selfOf(page)).player.yawDegrees * Math.PI) / 180;
  const {x, z} = await walk(page, server, "Ann", "w");
  assert.ok(-x * Math.sin(yaw) - z * Math.cos(yaw) > 0.5, `W led along ${x}, ${z} at a yaw of ${yaw}`);
}

async function turnRight(page, act) {
  const yaw = async () => ((await selfOf(page)).player.yawDegrees * Math.PI) / 180;
  const before = await yaw();
  await act();
  await until("a turn to the right", async () => Math.sin(before - (await yaw())) > 0.5);
}

// Only the server can say that an arrow has ended.
async function shoot(page) {
  await page.mouse.down();
  await heard(page, "arrow_fired");
  await page.locator(".slot.chosen.waiting").waitFor();
  await page.mouse.up();
  await heard(page, "arrow_ended");
}

async function knockBack(page, server) {
  const {player} = await selfOf(page);
  const yaw = (player.yawDegrees * Math.PI) / 180;
  const impulse = [4 * Math.sin(yaw), 4, 4 * Math.cos(yaw)];
  await movedBy(server, "Ann", () => server.admin("POST", `players/${player.id}/knock-back`, {impulse}));
  await heard(page, "knockback");
}

async function assertFrozen(page) {
  await banner(page, "Time is frozen").waitFor();
  await until("the freeze", async () => (await selfOf(page)).timeScale === 0);
  await waitTicks(page, 30); // for corrections from before the freeze
  const before = await selfOf(page);
  await page.keyboard.down("d");
  await waitTicks(page, 30);
  assert.deepEqual((await selfOf(page)).exactPosition, before.exactPosition);
  await page.keyboard.up("d");
}

async function freezeAndThaw(page, server) {
  await server.admin("PUT", "time-scale", {scale: 0});
  await assertFrozen(page);
  await server.admin("PUT", "time-scale", {scale: 1});
  await walk(page, server, "Ann", "w");
}

async function assertPredicted(page, relay) {
  await until("600 datagrams up and 300 down", () => relay.up.passed >= 600 && relay.down.passed >= 300);
  for (const {lost, passed} of [relay.up, relay.down])
    assert.ok(Math.abs(lost / (lost + passed) - 0.05) < 0.025, `${lost} were lost and ${passed} passed`);
  const {corrections, snapshots, snapshotsLost} = await statisticsOf(page);
  assert.ok(snapshots > 100 && snapshotsLost > 0, `${snapshots} snapshots, and ${snapshotsLost} lost`);
  assert.equal(corrections.unexplained, 0);
  page.assertClean();
}

test("a player moves, shoots, is knocked back and frozen, with no unexplained correction", async (t) => {
  const server = await startServer(t, ["--set", "view_distance=200", "--set", "rules.skills.freeze.duration=600"]);
  const {page, relay} = await joinBesideBots(t, server);
  await walkAhead(page, server);
  await shoot(page);
  await knockBack(page, server);
  await freezeAndThaw(page, server);
  await page.keyboard.press("v");
  await turnRight(page, () => page.mouse.move(890, 250));
  await page.keyboard.press("q");
  await banner(page, "freeze by Ann").waitFor();
  await assertFrozen(page);
  await assertPredicted(page, relay);
});

test("so does one in capture the flag, who also uses the step's buttons", async (t) => {
  const server = await startCaptureTheFlag(t);
  const {page, relay} = await joinBesideBots(t, server, server.step);
  await page
    .locator("#match-text")
    .getByText(/Red \d : \d Blue/)
    .waitFor();
  assert.deepEqual(await page.locator("#buttons span").allTextContents(), ["dash", "crouch", "fire", "class"]);
  await walkAhead(page, server);
  await shoot(page);

  const standing = (await server.player("Ann")).capsule.height;
  await page.keyboard.down("c");
  await until("a crouch", async () => (await server.player("Ann")).capsule.height < standing);
  await page.keyboard.up("c");
  await page.mouse.down({button: "right"});
  await heard(page, "action");
  await page
    .locator("#own-text")
    .getByText(/Ammo (?!12)\d+\/12/)
    .waitFor();
  await page.mouse.up({button: "right"});

  await knockBack(page, server);
  await freezeAndThaw(page, server);
  await assertPredicted(page, relay);
});

test("on a phone, one finger moves while another looks, and buttons jump and fire", async (t) => {
  const server = await startServer(t);
  const page = await newPage(t, browser, PHONE);
  await join(page, server.link({name: "Ann"}));
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", {type, touchPoints});
  async function centreOf(selector) {
    const {x, y, width, height} = await page.locator(selector).boundingBox();
    return {x: x + width / 2, y: y + height / 2};
  }

  const thumb = {id: 1, ...(await centreOf("#stick"))};
  const pushed = {...thumb, y: thumb.y - 40};
  await touch("touchStart", thumb);
  await movedBy(server, "Ann", () => touch("touchMove", pushed));
  await touch("touchStart", pushed, {id: 2, x: 150, y: 300});
  await turnRight(page, () => touch("touchMove", pushed, {id: 2, x: 350, y: 300}));
  await touch("touchEnd");
  await until("a stop", async () => !(await selfOf(page)).player.moving);

  await page.evaluate(() => {
    window.heard = [];
    for (const type of ["jump", "arrow_fired"]) window.zeno.on(type, () => window.heard.push(type));
  });
  for (const [button, event] of [
    ["#jump", "jump"],
    ["#fire", "arrow_fired"],
  ]) {
    await touch("touchStart", await centreOf(button));
    await heard(page, event);
    await touch("touchEnd");
  }
  page.assertClean();
});
