// Keeps the panels up to date, and says so when it cannot.

const REFRESH_PAUSE_MS = 1000;

/**
 * `forget` drops whatever a restart or signing out has made wrong to show.
 * @type {{refresh: (status: Status) => unknown, forget?: () => void}[]}
 */
const panels = [];

const connection = {
  /** @type {Status | undefined} */
  status: undefined,
  refreshedAt: 0,
  /** Asking again without a token would only fill the server's log with refusals. */
  awaitsToken: false,
  queue: Promise.resolve(),
};

/** @param {string} state @param {string} [trouble] why what the page shows is out of date */
function showConnection(state, trouble = "") {
  const age = connection.refreshedAt > 0 ? ` What you see is from ${timeText(connection.refreshedAt)}.` : "";
  show("state", state);
  show("trouble", trouble && trouble + age);
  document.body.dataset.state = state;
  document.body.classList.toggle("stale", trouble !== "");
}

/** @param {string} text stays until it is dismissed; "" for none */
function announce(text) {
  show("news-text", text);
  element("news", HTMLElement).hidden = text === "";
}

function forgetPanels() {
  withdrawQuestion();
  for (const panel of panels) panel.forget?.();
}

/** @param {Status} status */
function noteRestart(status) {
  forgetPanels();
  clearOutcomes(document);
  announce(`The server restarted at ${timeText(Date.now() / 1000 - status.uptime_seconds)}. This is a new match, ` +
           "with the map, rules and time scale of the server's config.");
}

/** @param {unknown} error */
function noteFailure(error) {
  if (error instanceof Outage) {
    showConnection("unreachable", `${error.message} The page keeps trying.`);
  } else if (!(error instanceof Refusal) || ![401, 403].includes(error.status)) {
    showConnection("unreachable", `The server's state could not be read: ${/** @type {Error} */ (error).message}.`);
  } else if (savedToken() !== null) {
    useToken(null);
    announce("You are signed out, because the server no longer accepts your token.");
  } else {
    connection.awaitsToken = true;
    showConnection("locked", "Sign in with the admin token to watch from here.");
  }
}

async function refreshPanels() {
  const token = savedToken();
  try {
    /** @type {Status} */
    const status = await read("status");
    if (connection.status && connection.status.started !== status.started) noteRestart(status);
    connection.status = status;
    await Promise.all(panels.map((panel) => panel.refresh(status)));
    connection.refreshedAt = Date.now() / 1000;
    showConnection(status.draining ? "draining" : "live");
  } catch (error) {
    if (token === savedToken()) noteFailure(error);
  }
}

/** Refreshes take turns, so that an older reply never replaces a newer one. @returns {Promise<void>} */
function refresh() {
  return (connection.queue = connection.queue.then(refreshPanels));
}

/** A page that nobody sees asks for nothing. @param {() => Promise<void>} work @param {() => number} pauseMs */
async function repeat(work, pauseMs) {
  for (;;) {
    if (!document.hidden && !connection.awaitsToken) await work();
    await pause(pauseMs());
  }
}

element("news-dismiss", HTMLElement).addEventListener("click", () => announce(""));
