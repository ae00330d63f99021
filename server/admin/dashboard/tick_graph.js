const PHASE_COLORS = {receive: "#6cb6ff", simulate: "#5fd39a", snapshot: "#f2c14e", send: "#d2a8ff"};
const SLOWEST_COLOR = "#94a1b3";
const GRAPH_SPANS = 240;
const AXIS_WIDTH = 52;

/** @param {number} microseconds @returns {string} */
function durationText(microseconds) {
  return microseconds < 1000 ? `${Math.round(microseconds)} µs` : `${+(microseconds / 1000).toFixed(1)} ms`;
}

/** @param {Span} span @returns {number} */
function meanOf(span) {
  return Object.values(span.mean_us).reduce((sum, cost) => sum + cost, 0);
}

/** The next 1, 2 or 5 times a power of ten. @param {number} value @returns {number} */
function roundUp(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}

/** @param {HTMLElement} legend */
function fillLegend(legend) {
  for (const [name, color] of Object.entries({...PHASE_COLORS, slowest: SLOWEST_COLOR})) {
    const key = legend.appendChild(document.createElement("span"));
    key.textContent = `■ ${name}`;
    key.style.color = color;
  }
}

/**
 * The mean tick of each span as stacked phases, its slowest as a dash, and the tick's period if that is in range.
 * @param {HTMLCanvasElement} canvas @param {Span[]} spans @param {number} periodMicroseconds
 */
function drawTickGraph(canvas, spans, periodMicroseconds) {
  const context = freshContext(canvas);
  const {clientWidth: width, clientHeight: height} = canvas;
  const top = roundUp(Math.max(10, ...spans.map((span) => span.slowest_us)));
  /** @type {(microseconds: number) => number} */
  const level = (microseconds) => height - 16 - (microseconds / top) * (height - 24);
  /** @type {(microseconds: number, color: string) => void} */
  const rule = (microseconds, color) => {
    context.fillStyle = color;
    context.fillRect(AXIS_WIDTH, level(microseconds), width, 1);
  };

  for (const mark of [0, top / 2, top]) {
    rule(mark, "#2c3543");
    context.fillStyle = SLOWEST_COLOR;
    context.fillText(durationText(mark), 0, level(mark) + 4);
  }
  context.fillText("a minute ago", AXIS_WIDTH, height - 2);
  context.fillText("now", width - 24, height - 2);
  if (periodMicroseconds <= top) rule(periodMicroseconds, "#ff7b72");

  const step = (width - AXIS_WIDTH) / GRAPH_SPANS;
  spans.forEach((span, index) => {
    const left = Math.round(width - (spans.length - index) * step);
    const across = Math.max(Math.round(width - (spans.length - index - 1) * step) - left, 1);
    let below = 0;
    for (const [phase, color] of Object.entries(PHASE_COLORS)) {
      const above = below + span.mean_us[phase];
      context.fillStyle = color;
      context.fillRect(left, level(above), across, level(below) - level(above));
      below = above;
    }
    context.fillStyle = SLOWEST_COLOR;
    if (span.ticks > 0) context.fillRect(left, level(span.slowest_us), across, 1.5);
  });
}
