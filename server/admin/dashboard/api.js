// The files in this folder are joined into one script, in the order that ../CMakeLists.txt gives.

/**
 * @typedef {{name: string, tick_rate: number, late_ticks: number, uptime_seconds: number, time_scale: number,
 *            draining: boolean, max_players: number, players: {total: number}, bytes_sent: number,
 *            bytes_received: number, map: {name: string, hash: string}}} Status
 * @typedef {{id: number, name: string, state: string, score?: number, health?: number, alive?: boolean,
 *            round_trip_ms?: number, address?: string, identity?: string}} Player
 * @typedef {{ticks: number, slowest_us: number, mean_us: Record<string, number>}} Span
 * @typedef {{hash: string, least: number[], most: number[], cell: number, columns: number, rows: number,
 *            heights: string}} Picture
 * @typedef {{color: number, outline: [number, number][]}} Mover
 * @typedef {{color: number, center: [number, number], radius: number, seconds_until_start: number}} Bubble
 * @typedef {{players: number[][], arrows: number[][], movers: Mover[], bubbles: Bubble[]}} Positions
 */

const TOKEN_KEY = "zeno-admin-token";

class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * Paths are relative, so that a proxy may serve the page under any prefix.
 * @param {string} method @param {string} path @param {object} [body]
 * @returns {Promise<any>}
 */
async function ask(method, path, body) {
  const token = sessionStorage.getItem(TOKEN_KEY);
  const response = await fetch(`v1/${path}`, {
    method,
    headers: token === null ? {} : {Authorization: `Bearer ${token}`},
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(path === "map" ? 120000 : 5000),
  });
  const reply = await response.json();
  if (!response.ok) throw new Refusal(response.status, reply.error);
  return reply;
}

/**
 * @template {HTMLElement} T
 * @param {string} id @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new TypeError(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {string} id @param {string} text */
function show(id, text) {
  element(id, HTMLElement).textContent = text;
}

/**
 * Clears a canvas, at the screen's resolution, for drawing in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @returns {CanvasRenderingContext2D}
 */
function freshContext(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "11px system-ui, sans-serif";
  return context;
}
