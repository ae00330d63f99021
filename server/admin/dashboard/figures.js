// The server's name, the row of figures, and the graph.

/** @type {Status | undefined} */
let earlierStatus;

/** @param {Status} status @param {Status} before @returns {string | undefined} */
function trafficText(status, before) {
  const seconds = status.uptime_seconds - before.uptime_seconds;
  const rates = [status.bytes_sent - before.bytes_sent, status.bytes_received - before.bytes_received];
  return seconds > 0 ? `${rates.map((bytes) => Math.round(bytes / seconds / 1000)).join(" / ")} kB/s` : undefined;
}

/** @param {number} scale @returns {number} */
function roundedScale(scale) {
  return Number(scale.toFixed(4));
}

/** @param {Status} status @returns {string} */
function timeScaleText({base_time_scale: base, time_scale: now}) {
  return `× ${roundedScale(base)}${now === base ? "" : `, now ${roundedScale(now)}`}`;
}

/** @param {Status} status */
async function refreshFigures(status) {
  /** @type {{spans: Span[]}} */
  const {spans} = await read("ticks");
  const period = 1e6 / status.tick_rate;
  const latest = spans.at(-1);
  document.title = `${status.name} · Zeno`;
  show("name", status.name);
  showFacts("figures", {
    "Players": `${status.players.total} of ${status.max_players}`,
    "Tick": latest && `${durationText(meanOf(latest))} of ${durationText(period)}`,
    "Late ticks": status.late_ticks,
    "Out / in": trafficText(status, earlierStatus ?? status),
    "Speed of time": timeScaleText(status),
    "Up for": periodText(status.uptime_seconds),
  });
  drawTickGraph(element("graph", HTMLCanvasElement), spans, period);
  earlierStatus = status;
}

fillLegend(element("legend", HTMLElement));
panels.push({refresh: refreshFigures, forget: () => (earlierStatus = undefined)});
