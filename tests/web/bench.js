// How much a new visitor downloads before the map, and how long it takes from opening the link to moving, on loopback.
import {readFileSync} from "node:fs";
import {gzipSync} from "node:zlib";
import {launch, newPage} from "./browser.js";
import {built, startServer} from "./programs.js";

const TARGET_KILOBYTES = 500;
const TARGET_SECONDS = 2;
const VISITS = 7;
const WINDOW = {viewport: {width: 1280, height: 720}};

const cleanUps = [];
const scope = {after: (cleanUp) => cleanUps.push(cleanUp)};

// Runs in the page. It holds W, and notes when a frame has shown the player moving and the server has moved them too.
function timeTheJoin() {
  window.timing = new Promise((resolve) => {
    let start, joined;
    requestAnimationFrame(function look() {
      const self = window.zeno?.self();
      if (self && !start) [start, joined] = [{...self.exactPosition}, performance.now()];
      if (self) document.dispatchEvent(new KeyboardEvent("keydown", {code: "KeyW"}));
      const hasMoved = self && Math.hypot(self.serverPosition.x - start.x, self.serverPosition.z - start.z) > 0.05;
      if (hasMoved && self.player.moving) resolve({joined, moving: performance.now()});
      else requestAnimationFrame(look);
    });
  });
}

async function visit(browser, link) {
  const page = await newPage(scope, browser, WINDOW);
  await page.addInitScript(timeTheJoin);
  await page.goto(link);
  const timing = await page.evaluate(() => window.timing);
  await page.context().close();
  return {...timing, files: new Set(page.requests.map((url) => new URL(url).pathname.slice(1) || "index.html"))};
}

function report(what, value, target, unit) {
  console.log(
    `${what}: ${value.toPrecision(3)} ${unit}; the target is under ${target}${value < target ? "" : ", and is MISSED"}`,
  );
  if (value >= target) process.exitCode = 1;
}

try {
  const browser = await launch();
  scope.after(() => browser.close());
  const server = await startServer(scope, ["--bots", "8"]);
  const visits = [];
  while (visits.length < VISITS) visits.push(await visit(browser, server.link({name: "Ann"})));

  const sizes = [...visits[0].files].map((file) => [file, gzipSync(readFileSync(built(`web/${file}`))).length / 1000]);
  for (const [file, kilobytes] of sizes) console.log(`  ${file}: ${kilobytes.toFixed(1)} kB`);
  report(
    "Gzipped, before the map",
    sizes.reduce((sum, [, kilobytes]) => sum + kilobytes, 0),
    TARGET_KILOBYTES,
    "kB",
  );
  for (const {joined, moving} of visits)
    console.log(`  joined after ${joined.toFixed(0)} ms, moving after ${moving.toFixed(0)} ms`);
  const median = visits.map(({moving}) => moving / 1000).sort((a, b) => a - b)[VISITS >> 1];
  report(`From the link to moving, the median of ${VISITS} new visitors`, median, TARGET_SECONDS, "s");
} finally {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
}
