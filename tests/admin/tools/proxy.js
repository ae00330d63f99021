// nginx in front of an admin port, set up as docs/admin.md says.
import {spawn} from "node:child_process";
import {once} from "node:events";
import {mkdtempSync, writeFileSync} from "node:fs";
import {createServer} from "node:net";
import {join} from "node:path";
import {setting, until} from "./programs.js";

/** No other test uses this address, so a port that is free on it stays free. */
export const QUIET_HOST = "127.0.0.9";

/** @returns {Promise<number>} */
export async function freePort() {
  const holder = createServer().listen(0, QUIET_HOST);
  await once(holder, "listening");
  const {port} = /** @type {import("node:net").AddressInfo} */ (holder.address());
  await once(holder.close(), "close");
  return port;
}

/** @param {import("node:test").TestContext} test @param {string} target */
export async function startProxy(test, target) {
  const folder = mkdtempSync(join(setting("SCRATCH"), "nginx-"));
  const address = `${QUIET_HOST}:${await freePort()}`;
  const stores = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(join(folder, "nginx.conf"), `
    daemon off; master_process off; pid nginx.pid; events {}
    http {
      access_log off; ${stores.join(" ")}
      server {
        listen ${address};
        location /zeno/ {
          proxy_pass ${target};
          proxy_set_header Host $http_host;
          proxy_set_header X-Forwarded-For $remote_addr;
        }
      }
    }`);
  const child = spawn(setting("NGINX"), ["-p", folder, "-c", "nginx.conf", "-e", "error.log"], {stdio: "ignore"});
  test.after(() => child.kill());
  const url = `http://${address}/zeno/`;
  await until("nginx", () => fetch(url).then(({ok}) => ok, () => false));
  return {url, stop: () => child.kill()};
}
