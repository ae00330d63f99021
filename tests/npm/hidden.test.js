// Playwright makes every tab believe that it is in front, so this test starts a Chromium that nothing is attached to.
import assert from "node:assert/strict";
import {spawn} from "node:child_process";
import {once} from "node:events";
import {test} from "node:test";
import {setTimeout as sleep} from "node:timers/promises";
import {browserFlags, origin, startServer, until} from "./rig.js";

test("a hidden tab stands still, stays in the match, and comes back", async (t) => {
  const {fragment, players} = await startServer(t, ["--set", "timeout=2"]);
  const flags = ["--headless", "--no-sandbox", "--remote-debugging-port=0", `--user-data-dir=${process.env.SCRATCH}/profile`];
  const browser = spawn(process.env.CHROMIUM ?? "", [...flags, ...browserFlags, `${origin}/hidden.html${fragment}`]);
  t.after(() => browser.kill() && once(browser, "exit"));
  let log = "";
  browser.stderr.on("data", (text) => (log += text));
  await until("Chromium", () => /listening on ws:.*\n/.test(log));
  const tabs = `http://${/listening on ws:\/\/([^/]+)/.exec(log)?.[1]}/json`;
  async function findTab() {
    /** @type {{id: string, url: string, title: string}[]} */
    const list = await (await fetch(`${tabs}/list`)).json();
    return list.find(({url}) => url.includes("hidden.html"));
  }
  const untilTitle = (/** @type {string} */ title) => until(title, async () => (await findTab())?.title === title);

  await untilTitle("visible playing, moving true, resumes 0, unexplained 0");
  await fetch(`${tabs}/new?about:blank`, {method: "PUT"});
  await untilTitle("hidden playing, moving false, resumes 0, unexplained 0");
  await sleep(3000);
  assert.equal((await players())[0].state, "playing");
  await fetch(`${tabs}/activate/${(await findTab())?.id}`);
  await untilTitle("visible playing, moving false, resumes 0, unexplained 0");
});
