// Each way of failing has its reason. Refusals are told apart by the server's words, which these tests hold still.
import assert from "node:assert/strict";
import {test} from "node:test";
import {startCaptureTheFlag, startServer} from "../web/programs.js";
import {connect, openPage} from "./rig.js";

const OTHER_DIGEST = "ab".repeat(32);

/** @param {import("./rig.js").Page} page */
async function watchEnd(page) {
  const watch = await page.evaluateHandle(() => ({end: new Promise((resolve) => client.on("end", ({reason}) => resolve(reason)))}));
  return () => watch.evaluate(({end}) => end);
}

test("a link is read, and a malformed one is refused", async (t) => {
  const page = await openPage(t);
  /** @param {string} address */
  const parse = (address) => page.evaluate((address) => {
    try {
      return zeno.parseLink(address);
    } catch (error) {
      return error instanceof zeno.ZenoError && error.reason;
    }
  }, address);
  assert.deepEqual(await parse(`https://a.test/#server=b.test:9&fingerprint=${OTHER_DIGEST}&name=Z%C3%A9%26&spectate`), {
    server: "b.test:9", fingerprint: OTHER_DIGEST, name: "Zé&", spectate: true,
  });
  assert.deepEqual(await parse("http://a.test/"), {server: "a.test:80"});
  for (const fragment of ["server=b.test", "server=b.test:0", "server=b.test:65536", "server=b%0D%0Aa=x:9", "fingerprint=ab", "key=x"])
    assert.equal(await parse(`http://a.test/#${fragment}`), "bad_options", fragment);
});

test("a module that is missing, or is another file, and a browser with no WebRTC", async (t) => {
  const page = await openPage(t);
  for (const wasm of ["missing.wasm", "plain.html", "data:application/wasm;base64,AGFzbQEAAAA="])
    assert.equal(await connect(page, {server: "127.0.0.1:9", fingerprint: OTHER_DIGEST, wasm}), "load_failed", wasm);
  await page.evaluate(() => Reflect.deleteProperty(globalThis, "RTCPeerConnection"));
  assert.equal(await connect(page, {server: "127.0.0.1:9"}), "unsupported");
});

test("passwords, keys and fingerprints", async (t) => {
  const {target, admin} = await startServer(t, [], {ZENO_PASSWORD: "open sesame"});
  const page = await openPage(t);
  assert.equal(await connect(page, target), "password_needed");
  assert.equal(await connect(page, {...target, password: "guess"}), "wrong_password");
  assert.equal(await connect(page, {...target, password: "two\nlines"}), "bad_options");
  assert.equal(await connect(page, {...target, key: OTHER_DIGEST}), "wrong_key");
  assert.equal(await connect(page, {...target, fingerprint: OTHER_DIGEST}), "wrong_key");
  const key = /[0-9a-f]{64}/.exec(JSON.stringify((await admin("GET", "status")).server_key))?.[0];
  assert.ok(key);
  assert.equal(await connect(page, {...target, key, password: "open sesame"}), "joined");
});

test("a token, a step, and the limit for an address", async (t) => {
  const page = await openPage(t);
  const basePoint = `58${"66".repeat(31)}`;
  assert.equal(await connect(page, (await startServer(t, [], {ZENO_TOKEN_KEYS: basePoint})).target), "bad_token");
  assert.equal(await connect(page, (await startCaptureTheFlag(t)).target), "wrong_step");
  const {target} = await startServer(t, ["--set", "connections_per_address=1", "--set", "exempt_addresses="]);
  assert.equal(await connect(page, target), "joined");
  assert.equal(await connect(page, target), "address_limit");
});

test("no room, a kick and a ban", async (t) => {
  const {target, admin} = await startServer(t, ["--set", "max_players=1", "--set", "spectators=false"]);
  const page = await openPage(t);
  assert.equal(await connect(page, {...target, spectate: true}), "no_spectators");
  assert.equal(await connect(page, target), "joined");
  const end = await watchEnd(page);
  assert.equal(await connect(page, target), "full");
  await admin("POST", "players/0/kick", {});
  assert.equal(await end(), "dropped");
  await admin("PUT", "drain", {draining: true});
  assert.equal(await connect(page, target), "draining");
  await admin("POST", "bans", {address: "127.0.0.1", reason: "the password is wrong"});
  assert.equal(await connect(page, target), "banned");
});

test("a server that stops, and one that is silent", async (t) => {
  const [stopping, silent] = [await startServer(t), await startServer(t, ["--set", "timeout=2"])];
  const page = await openPage(t);
  assert.equal(await connect(page, stopping.target), "joined");
  let end = await watchEnd(page);
  stopping.child.kill("SIGTERM");
  assert.equal(await end(), "server_stopped");

  assert.equal(await connect(page, {...silent.target, resumeSeconds: 1}), "joined");
  end = await watchEnd(page);
  silent.child.kill("SIGSTOP");
  const outcomes = await Promise.all([end(), connect(page, silent.target), connect(page, {server: silent.target.server})]);
  assert.deepEqual(outcomes, ["lost", "unreachable", "unreachable"]);
  const aborted = await page.evaluate(async (target) => {
    const joining = (await zeno.loadZeno()).connect({...target, signal: AbortSignal.timeout(200)});
    return joining.catch((error) => error.name);
  }, silent.target);
  assert.equal(aborted, "TimeoutError");
});
