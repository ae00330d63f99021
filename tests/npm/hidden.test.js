import assert from "node:assert/strict";
import {test} from "node:test";
import {setTimeout as sleep} from "node:timers/promises";
import {openPlainTab} from "../web/plain_tab.js";
import {startServer, until} from "../web/programs.js";
import {browser, origin} from "./rig.js";

test("a hidden tab stands still, stays in the match, and comes back", async (t) => {
  const {link, players} = await startServer(t, ["--set", "timeout=2"]);
  const tab = await openPlainTab(t, browser, link({}, `${origin}/hidden.html`));
  const untilTitle = (/** @type {string} */ title) =>
    until(title, async () => (await tab.evaluate(() => document.title)) === title);

  await untilTitle("visible playing, moving true, resumes 0, unexplained 0");
  await tab.hide();
  await untilTitle("hidden playing, moving false, resumes 0, unexplained 0");
  await sleep(3000);
  assert.equal((await players())[0].state, "playing");
  await tab.show();
  await untilTitle("visible playing, moving false, resumes 0, unexplained 0");
});
