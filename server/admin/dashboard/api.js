// Requests to the server, and the two ways in which they fail.

const TOKEN_KEY = "zeno-admin-token";
const QUICK_REPLY_MS = 5000;
const SLOW_REPLY_MS = 120000;

/** The server said no. */
class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** No reply came from the server, so the request may or may not have reached it. The message is a sentence. */
class Outage extends Error {}

/** @returns {string | null} */
function savedToken() {
  return sessionStorage.getItem(TOKEN_KEY);
}

/**
 * Paths are relative, so that a proxy may serve the page under any prefix.
 * @param {string} method @param {string} path @param {{body?: object, token?: string | null, waitMs: number}} options
 * @returns {Promise<any>}
 */
async function request(method, path, {body, token = savedToken(), waitMs}) {
  const signal = AbortSignal.timeout(waitMs);
  const response = await fetch(`v1/${path}`, {
    method,
    headers: token === null ? {} : {Authorization: `Bearer ${token}`},
    body: body && JSON.stringify(body),
    cache: "no-store",
    signal,
  }).catch(() => undefined);
  const reply = await response?.json().catch(() => undefined);
  if (response?.ok && reply) return reply;
  if (response && typeof reply?.error === "string") throw new Refusal(response.status, reply.error);
  if (signal.aborted) throw new Outage(`The server has not answered for ${waitMs / 1000} seconds.`);
  if (!response) throw new Outage("The server cannot be reached.");
  throw new Outage(`A proxy answered in the server's place, with status ${response.status}.`);
}

/** @param {string} path @returns {Promise<any>} */
function read(path) {
  return request("GET", path, {waitMs: QUICK_REPLY_MS});
}

/** @param {string} method @param {string} path @param {object} [body] @returns {Promise<any>} */
function change(method, path, body) {
  return request(method, path, {body, waitMs: SLOW_REPLY_MS});
}

/** @param {number} milliseconds @returns {Promise<void>} */
function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}
