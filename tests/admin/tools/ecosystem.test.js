// Other people's programs, reading what the server gives them.
import assert from "node:assert/strict";
import {execFileSync, spawnSync} from "node:child_process";
import {readFileSync, writeFileSync} from "node:fs";
import {join} from "node:path";
import {test} from "node:test";
import {Ajv} from "ajv";
import {setting, start, startServer, until} from "./programs.js";

/** @param {string[]} words @param {string} [input] */
function assertPromtoolAccepts(words, input) {
  const result = spawnSync(setting("PROMTOOL"), words, {input, encoding: "utf8"});
  assert.equal(result.status, 0, result.stdout + result.stderr);
}

test("promtool accepts the metrics", async (t) => {
  const server = await startServer(t, ["--bots", "2", "--name", 'a "name" \\ {with} marks']);
  start(t, "zeno-bots", ["--connect", server.address, "--count", "3"]);
  await until("the bots", async () => (await server.status()).players.playing === 3);
  const metrics = await (await fetch(`${server.url}metrics`)).text();
  assert.match(metrics, /^zeno_players\{state="playing"\} 3$/m);
  assertPromtoolAccepts(["check", "metrics"], metrics);

  const folder = join(setting("ROOT"), "docker/prometheus");
  assertPromtoolAccepts(["check", "config", join(folder, "prometheus.yml")]);
  for (const [name] of readFileSync(join(folder, "alerts.yml"), "utf8").matchAll(/zeno_\w+/g))
    assert.ok(metrics.includes(`# TYPE ${name} `), `an alert reads ${name}, which is not served`);
});

test("gamedig reads the server and tells players from bots", async (t) => {
  const server = await startServer(t, ["--bots", "2", "--name", "Zoë's", "--max-players", "12"]);
  start(t, "zeno-client", ["--headless", "--connect", server.address, "--name", "Åsa"]);
  await until("the client", async () => (await server.status()).players.playing === 1);
  const flags = "--type protocol-valve --givenPortOnly --socketTimeout 15000 --attemptTimeout 45000".split(" ");
  const state = JSON.parse(execFileSync("node_modules/.bin/gamedig", [...flags, server.address], {encoding: "utf8"}));

  /** @type {(list: {name: string}[]) => string[]} */
  const names = (list) => list.map(({name}) => name).sort();
  assert.deepEqual([state.error, state.name, state.map, state.password], [undefined, "Zoë's", "arena", false]);
  assert.deepEqual([state.numplayers, state.maxplayers, state.connect], [3, 12, server.address]);
  assert.deepEqual([names(state.players), names(state.bots)], [["Åsa"], ["house bot 1", "house bot 2"]]);
});

test("a schema validator and the server agree on which configs are good", () => {
  const ajv = new Ajv({keywords: ["allowComments", "allowTrailingCommas"], allowMatchingProperties: true});
  const validate = ajv.compile(JSON.parse(readFileSync(join(setting("ROOT"), "docs/config.schema.json"), "utf8")));
  const good = [
    JSON.parse(readFileSync(join(setting("ROOT"), "docker/config/server.json"), "utf8")),
    {admin_port: -1, log_format: "json", spectators: false},
    {rules: {skills: {slow: null, "blink-2": {duration: 1}}, movement: {player_collision: "push"}}},
  ];
  const bad = [
    {prot: 7777}, {port: "7777"}, {port: 1.5}, {admin_port: -2}, {log_format: "xml"}, {spectators: 1},
    {name: "n".repeat(64)}, {rules: {movement: {max_slope: 80}}}, {rules: {movement: null}},
    {rules: {skills: {"Bad Name": {}}}}, {rules: {arrows: {bolt: {sped: 1}}}},
  ];
  const path = join(setting("SCRATCH"), "config.json");
  for (const config of [...good, ...bad]) {
    writeFileSync(path, JSON.stringify(config));
    const {status} = spawnSync(join(setting("PROGRAMS"), "zeno-server"), ["check", path], {env: {}});
    const expected = good.includes(config) ? [true, 0] : [false, 2];
    assert.deepEqual([validate(config), status], expected, JSON.stringify(config));
  }
});
