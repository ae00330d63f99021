// Numbers and names, as the page words them.

/** @param {number} count @param {string} noun @returns {string} */
function countText(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} seconds @returns {string} */
function periodText(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return `${Math.floor(hours / 24)} days ${hours % 24} h`;
  return hours > 0 ? `${hours} h ${minutes % 60} min` : `${minutes} min ${Math.floor(seconds % 60)} s`;
}

/** The date is left out if it is today's. @param {number} unixSeconds @returns {string} */
function timeText(unixSeconds) {
  const time = new Date(unixSeconds * 1000);
  return time.toDateString() === new Date().toDateString() ? time.toLocaleTimeString() : time.toLocaleString();
}

/** @param {number[]} position @returns {string} */
function positionText(position) {
  return position.map((metres) => metres.toFixed(1)).join(", ");
}

/** Names may be alike, so the id goes with them. @param {Person} person @returns {string} */
function personText({id, name}) {
  return `${name} (player ${id})`;
}

/** Drops case and accents, for searching. @param {string} text @returns {string} */
function folded(text) {
  return text.normalize("NFKD").replace(/\p{Mark}/gu, "").toLowerCase();
}
