// Chromium, and the steps that a host takes in it.
import {after} from "node:test";
import {chromium} from "playwright-core";
import {TOKEN, setting} from "./programs.js";
import {QUIET_HOST} from "./proxy.js";

/** @typedef {import("playwright-core").Page} Page */

const ONLY_LOOPBACK = `MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE ${QUIET_HOST}`;

const browser = await chromium.launch({
  executablePath: setting("CHROMIUM"),
  args: ["--disable-gpu", "--disable-quic", `--host-resolver-rules=${ONLY_LOOPBACK}`],
});
after(() => browser.close());

/** @param {import("node:test").TestContext} t @param {import("playwright-core").BrowserContextOptions} [options] */
export async function newPage(t, options = {}) {
  const page = await browser.newPage({viewport: {width: 1360, height: 1100}, ...options});
  page.setDefaultTimeout(60000);
  t.after(() => page.close());
  return page;
}

/** @param {Page} page @param {string} token */
export async function signIn(page, token) {
  await page.getByLabel("Admin token").fill(token);
  await page.getByRole("button", {name: "Sign in"}).click();
}

/**
 * Where a canvas has exactly this colour.
 * @param {Page} page @param {string} id @param {number[]} color
 * @returns {Promise<string>} the indices of those pixels; empty for none
 */
export function pixelsOf(page, id, color) {
  return page.locator(id).evaluate((/** @type {HTMLCanvasElement} */ canvas, [red, green, blue]) => {
    const data = canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data ?? [];
    const found = [];
    for (let i = 0; i < data.length; i += 4)
      if (data[i] === red && data[i + 1] === green && data[i + 2] === blue) found.push(i);
    return found.join();
  }, color);
}

/**
 * The dashboard, signed in.
 * @param {import("node:test").TestContext} t @param {string} url
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function hostPage(t, url, options) {
  const page = await newPage(t, options);
  await page.goto(url);
  await signIn(page, TOKEN);
  await page.locator("#ban-count", {hasText: /\d/}).waitFor();
  return page;
}

/** @param {Page} page @param {string} name */
export function button(page, name) {
  return page.getByRole("button", {name, exact: true});
}

/** @param {Page} page @param {string} name */
export function choose(page, name) {
  return page.getByLabel(`${name} (player`).and(page.locator("[type=radio]")).check();
}

/** Presses a button of the open question, and returns the question. @param {Page} page @param {string} name */
export async function answer(page, name) {
  const choice = page.locator("dialog").getByRole("button", {name, exact: true});
  await choice.waitFor();
  const question = await page.locator("dialog").innerText();
  await choice.click();
  return question;
}

/** Waits for an outcome beside a control. @param {Page} page @param {string} form @param {string | RegExp} text */
export function outcome(page, form, text) {
  return page.locator(`${form} output`, {hasText: text}).waitFor();
}
