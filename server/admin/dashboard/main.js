const mapView = new MapView(element("map", HTMLCanvasElement));
const playerTable = new PlayerTable(element("players", HTMLTableSectionElement), act);
const filterBox = element("filter", HTMLInputElement);
const tokenBox = element("token", HTMLInputElement);

/** @type {Status | undefined} */
let lastStatus;
/** @type {Player[]} */
let lastPlayers = [];
let needsToken = false;

/** @param {string} text */
function notify(text) {
  show("notice", text);
  element("notice", HTMLElement).hidden = text === "";
}

/** @param {string} state */
function showState(state) {
  show("state", state);
  element("state", HTMLElement).dataset.state = state;
}

function showPlayers() {
  const shown = playerTable.update(lastPlayers, filterBox.value, sessionStorage.getItem(TOKEN_KEY) !== null);
  show("shown", shown < lastPlayers.length ? `${shown} of ${lastPlayers.length}` : "");
}

/** @param {string | null} token */
function useToken(token) {
  if (token === null) sessionStorage.removeItem(TOKEN_KEY);
  else sessionStorage.setItem(TOKEN_KEY, token);
  needsToken = false;
  element("sign-in", HTMLElement).hidden = token !== null;
  element("sign-out", HTMLElement).hidden = token === null;
  element("controls", HTMLFieldSetElement).disabled = token === null;
  showPlayers();
}

/** @param {unknown} error */
function showFailure(error) {
  if (!(error instanceof Refusal) || (error.status !== 401 && error.status !== 403)) {
    showState("unreachable");
  } else if (sessionStorage.getItem(TOKEN_KEY) !== null) {
    useToken(null);
    notify(error.message);
  } else {
    needsToken = true;
    showState("sign in to watch");
  }
}

/** @param {string} method @param {string} path @param {object} body */
async function act(method, path, body) {
  notify("");
  try {
    await ask(method, path, body);
  } catch (error) {
    notify(error instanceof Error ? error.message : String(error));
  }
}

/** @param {Status} status @param {Status} before @returns {string} */
function trafficText(status, before) {
  const seconds = status.uptime_seconds - before.uptime_seconds;
  const rates = [status.bytes_sent - before.bytes_sent, status.bytes_received - before.bytes_received];
  return seconds > 0 ? `${rates.map((bytes) => Math.round(bytes / seconds / 1000)).join(" / ")} kB/s` : "–";
}

/** @param {Status} status */
function showStatus(status) {
  const minutes = Math.floor(status.uptime_seconds / 60);
  document.title = `${status.name} · Zeno`;
  show("name", status.name);
  show("map-name", status.map.name);
  show("drain", status.draining ? "Stop draining" : "Drain");
  showState(status.draining ? "draining" : "live");
  show("figure-players", `${status.players.total} of ${status.max_players}`);
  show("figure-late", String(status.late_ticks));
  show("figure-traffic", trafficText(status, lastStatus ?? status));
  show("figure-time", `× ${status.time_scale}`);
  show("figure-uptime", minutes < 60 ? `${minutes} min ${Math.floor(status.uptime_seconds % 60)} s`
                                     : `${Math.floor(minutes / 60)} h ${minutes % 60} min`);
  lastStatus = status;
}

async function refreshFigures() {
  /** @type {Status} */
  const status = await ask("GET", "status");
  showStatus(status);
  lastPlayers = (await ask("GET", "players")).players;
  mapView.names = new Map(lastPlayers.map(({id, name}) => [id, name]));
  showPlayers();

  /** @type {Span[]} */
  const spans = (await ask("GET", "ticks")).spans;
  const period = 1e6 / status.tick_rate;
  const latest = spans.at(-1);
  drawTickGraph(element("graph", HTMLCanvasElement), spans, period);
  if (latest) show("figure-tick", `${durationText(meanOf(latest))} of ${durationText(period)}`);
}

async function refreshMap() {
  if (lastStatus === undefined) return;
  if (mapView.picture?.hash !== lastStatus.map.hash) mapView.setPicture(await ask("GET", "map"));
  mapView.positions = await ask("GET", "positions");
  mapView.draw();
}

/** A page that nobody sees asks for nothing. @param {() => Promise<void>} refresh @param {() => number} pause */
async function repeat(refresh, pause) {
  for (;;) {
    if (!document.hidden && !needsToken) await refresh().catch(showFailure);
    await new Promise((resume) => setTimeout(resume, pause()));
  }
}

/** @param {string} id @param {() => void} submit */
function onSubmit(id, submit) {
  element(id, HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
}

onSubmit("sign-in", () => {
  const token = tokenBox.value.trim();
  const couldBeOne = /^[!-~]+$/.test(token);
  notify(couldBeOne ? "" : "the admin token is wrong");
  useToken(couldBeOne ? token : null);
  tokenBox.value = "";
});
onSubmit("time-form", () => act("PUT", "time-scale", {scale: element("time-scale", HTMLInputElement).valueAsNumber}));
onSubmit("map-form", () => act("PUT", "map", {path: element("map-path", HTMLInputElement).value}));
element("drain", HTMLElement).addEventListener("click", () => act("PUT", "drain", {draining: !lastStatus?.draining}));
element("sign-out", HTMLElement).addEventListener("click", () => useToken(null));
filterBox.addEventListener("input", showPlayers);

fillLegend(element("legend", HTMLElement));
useToken(sessionStorage.getItem(TOKEN_KEY));
repeat(refreshFigures, () => 1000);
repeat(refreshMap, () => (lastPlayers.length > 500 ? 500 : 100));
