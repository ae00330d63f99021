// Joins, leaves and admin actions, the newest first.

const MOST_LOG_ROWS = 1000;

const logRows = element("log", HTMLTableSectionElement);
let lastLogNumber = 0;

async function refreshLog() {
  if (savedToken() === null) return;
  /** @type {{entries: LogEntry[]}} */
  const {entries} = await read(`log?after=${lastLogNumber}`);
  for (const {number, time, kind, text} of entries) {
    const row = makeRow(3);
    fillChildren(row, [timeText(time), kind, text]);
    logRows.prepend(row);
    lastLogNumber = number;
  }
  while (logRows.rows.length > MOST_LOG_ROWS) logRows.deleteRow(-1);
}

panels.push({
  refresh: refreshLog,
  forget() {
    logRows.replaceChildren();
    lastLogNumber = 0;
  },
});
