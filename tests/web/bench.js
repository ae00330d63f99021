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

// Runs in the page. It holds W until the server has moved the player, and notes when the first picture is finished.
function timeTheJoin() {
  const until = async (isTrue) => {
    while (!isTrue()) await new Promise((resolve) => setTimeout(resolve, 5));
    return performance.now();
  };
  async function timeMoving() {
    await until(() => window.zeno?.self());
    const {x, z} = window.zeno.self().exactPosition;
    document.dispatchEvent(new KeyboardEvent("keydown", {code: "KeyW"}));
    return until(() => {
      const {serverPosition, player} = window.zeno.self();
      return player.moving && Math.hypot(serverPosition.x - x, serverPosition.z - z) > 0.05;
    });
  }
  async function timePicture() {
    await until(() => document.getElementById("own-health")?.textContent);
    const gl = document.getElementById("view").getContext("webgl2");
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    return until(() => gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED);
  }
  window.timing = Promise.all([timeMoving(), timePicture()]).then(([moving, picture]) => ({moving, picture}));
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
  for (const {moving, picture} of visits)
    console.log(`  moving after ${moving.toFixed(0)} ms; the first picture after ${picture.toFixed(0)} ms`);
  const median = (key) => visits.map((each) => each[key] / 1000).sort((a, b) => a - b)[VISITS >> 1];
  report(`From the link to moving, the median of ${VISITS} new visitors`, median("moving"), TARGET_SECONDS, "s");
  console.log(`To the first picture, which is drawn in software: ${median("picture").toPrecision(3)} s`);
} finally {
  for (const cleanUp of cleanUps.reverse()) await cleanUp();
}
