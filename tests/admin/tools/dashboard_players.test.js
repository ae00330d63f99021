// Finding, kicking and banning players from the dashboard.
import assert from "node:assert/strict";
import {test} from "node:test";
import {answer, button, choose, hostPage, outcome, pixelsOf} from "./browser.js";
import {joinAs, startServer, until} from "./programs.js";

test("a ban names all whom it removes, is listed as whose it is, and can be lifted", async (t) => {
  const server = await startServer(t, []);
  await joinAs(t, server, "Ann", "127.0.0.2");
  await joinAs(t, server, "Eve", "127.0.0.3");
  await joinAs(t, server, "Fay", "127.0.0.3");
  const page = await hostPage(t, server.url);
  await choose(page, "Eve");
  await page.locator("#removal-reason").fill("<b>rude</b>");
  await page.getByLabel("Ban hours").fill("2");
  await button(page, "Ban Eve").click();
  assert.match(await answer(page, "Cancel"), /127\.0\.0\.3 for 2 h[^]*Eve[^]*Fay/);
  await outcome(page, "#removal", "Cancelled");
  assert.deepEqual(await server.names(), ["Ann", "Eve", "Fay"]);

  await button(page, "Ban Eve").click();
  await button(page, "Ban all 2").waitFor();
  await joinAs(t, server, "Gus", "127.0.0.3");
  await answer(page, "Ban all 2");
  assert.match(await answer(page, "Ban all 3"), /Gus/);
  await outcome(page, "#removal", "removed 3 players");
  await until("only Ann to be left", async () => (await server.names()).join() === "Ann");
  const [ban] = (await server.ask("bans")).bans;
  assert.equal(ban.expires_at - ban.created_at, 7200);
  await page.locator("#bans form", {hasText: /Eve \(127\.0\.0\.3\)<b>rude<\/b>.*until \d/}).waitFor();
  await button(page, "Lift the ban of Eve (127.0.0.3)").click();
  await answer(page, "Lift");
  await outcome(page, "#bans", "Lifted");
  assert.deepEqual((await server.ask("bans")).bans, []);

  await page.locator("#ban-target").fill("nonsense");
  await button(page, "Add the ban").click();
  await outcome(page, "#ban", "Failed");
  await page.locator("#ban-target").fill("127.0.0.2/31");
  await button(page, "Add the ban").click();
  assert.match(await answer(page, "Cancel"), /Ann/);
  await page.locator("#ban-kind").selectOption("identity");
  await page.locator("#ban-target").fill("a&b+c");
  await button(page, "Add the ban").click();
  assert.match(await answer(page, "Ban"), /a&b\+c until the ban is lifted\. Nobody/);
  await button(page, "Lift the ban of a&b+c").waitFor();
  await page.locator("#log tr", {hasText: /unbanned "Eve"/}).waitFor();
});

test("rows stay under the pointer, and a kick never reaches a successor", async (t) => {
  const server = await startServer(t, []);
  await joinAs(t, server, "Ann");
  await joinAs(t, server, "Bob");
  const page = await hostPage(t, server.url);
  const bobsRow = page.locator("#players label", {hasText: "Bob"});
  await choose(page, "Bob");
  const place = await bobsRow.boundingBox();
  await server.ask("players/0/kick", "POST", {});
  await page.locator("#players .gone", {hasText: "Ann"}).waitFor();
  assert.deepEqual(await bobsRow.boundingBox(), place);

  await joinAs(t, server, "Cy");
  await button(page, "Kick Bob").dblclick();
  await page.locator("dialog").waitFor();
  await server.ask("players/1/kick", "POST", {});
  await until("Bob to go", async () => !(await server.names()).includes("Bob"));
  await joinAs(t, server, "Bob");
  await answer(page, "Kick");
  await outcome(page, "#removal", "Failed");
  assert.deepEqual((await server.names()).sort(), ["Bob", "Cy"]);

  await choose(page, "Cy");
  assert.equal(await page.locator("#removal output").textContent(), "");
  await button(page, "Knock back Cy").click();
  await outcome(page, "#knock", "Knocked back Cy");
  await until("the knock", async () => (await (await fetch(`${server.url}metrics`)).text()).includes('"knockback"} 1'));
});

test("among 1,000 players at 390 px, each can be found and kicked by keyboard", async (t) => {
  const longNames = ["The Knights Who Say Ni, first", "The Knights Who Say Ni, second"];
  const server = await startServer(t, ["--bots", "997", "--max-players", "1000", "--tick-rate", "20"]);
  await server.ask("time-scale", "PUT", {scale: 0});
  const [zoe] = await Promise.all(["Zoë", ...longNames].map((name) => joinAs(t, server, name)));
  const page = await hostPage(t, server.url, {viewport: {width: 390, height: 844}, hasTouch: true, isMobile: true});
  const rows = page.locator("#players label:not([hidden])");
  await until("every player", async () => (await rows.count()) === 1000);
  assert.equal(await page.locator("#map").evaluate((map) => getComputedStyle(map).touchAction), "auto");

  await page.locator("#search").fill("27");
  assert.ok((await rows.allInnerTexts()).every((text) => /^27\s|bot \d*27/.test(text)));
  await page.locator("#search").fill("knights");
  const cut = await rows.locator("span").evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth));
  assert.deepEqual([await rows.count(), cut.length], [2, 0]);
  await page.locator("#search").fill("zoe");
  await until("her mark", () => pixelsOf(page, "#map", [0, 229, 255]));

  for (const key of ["Tab", "Space", "Tab", "Tab", "Tab"]) await page.keyboard.press(key);
  const focused = () => page.evaluate(() => document.activeElement?.ariaLabel);
  assert.equal(await focused(), "Kick Zoë");
  await page.keyboard.press("Enter");
  await page.locator("dialog").waitFor();
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await outcome(page, "#removal", "Kicked Zoë");
  await until("the kick", () => zoe.messages().includes("kicked"));
  assert.equal(await focused(), "Kick Zoë");

  await page.locator("#search").fill("");
  let presses = 0;
  for (; (await focused()) !== "Set the time scale" && presses < 20; presses++) await page.keyboard.press("Tab");
  assert.ok(presses < 20);
  await page.locator("summary", {hasText: "movement"}).click();
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});
