// Every player, to search and to choose from. The rows are radio buttons, so the whole list is one stop of the Tab key.

const searchBox = element("search", HTMLInputElement);

const roster = {
  /** @type {Player[]} */
  players: [],
  /** As last seen, if they have left. @type {Player | undefined} */
  chosen: undefined,
  query: "",
};

/** Ids are reused. @param {Person} person @returns {string} */
function keyOfPerson({id, generation}) {
  return `${id}/${generation}`;
}

/** @param {Person} person @returns {boolean} */
function isChosen(person) {
  return roster.chosen !== undefined && keyOfPerson(person) === keyOfPerson(roster.chosen);
}

/** A bare number is part of most addresses, so it does not search them. @param {Player} player @returns {boolean} */
function isFound({id, name, address = "", identity = ""}) {
  const {query} = roster;
  return folded(name).includes(query) || String(id) === query || folded(identity).startsWith(query) ||
         (query.includes(".") && address.startsWith(query));
}

/** @param {Player} player @returns {string | undefined} */
function healthText({alive, health}) {
  return alive === false ? "dead" : health?.toString();
}

/** @param {Player} player @returns {string | undefined} */
function roundTripText({round_trip_ms: milliseconds}) {
  return milliseconds === undefined ? undefined : `${Math.round(milliseconds)} ms`;
}

/** @param {Player} player */
function makePlayerEntry(player) {
  const radio = make("input", {type: "radio", name: "player", ariaLabel: personText(player)});
  const row = make("label", {className: "player"}, ...Array.from({length: 7}, () => make("span")), radio);
  radio.addEventListener("change", () => choosePlayer(player));
  /** @param {Player} latest */
  const update = (latest) => {
    player = latest;
    const {id, name, state, score = "", identity, address = ""} = player;
    fillChildren(row, [String(id), name, state, String(score), healthText(player) ?? "", roundTripText(player) ?? "",
                       identity ?? address]);
    row.hidden = !isFound(player);
    // Tab would skip a group whose checked button is hidden.
    radio.checked = isChosen(player) && !row.hidden;
  };
  return {row, update};
}

const playerList = new SteadyList("players", keyOfPerson, makePlayerEntry);

function showPlayers() {
  const {players, query} = roster;
  const present = players.find(isChosen);
  const found = query === "" ? [] : players.filter(isFound);
  roster.chosen = present ?? roster.chosen;
  playerList.show(players);
  show("player-count", query === "" ? String(players.length) : `${found.length} of ${players.length}`);
  showPlayerDetails(roster.chosen, present !== undefined);
  mapView.names = new Map(players.map(({id, name}) => [id, name]));
  mapView.marked = new Set([...found, ...(present ? [present] : [])].map(({id}) => id));
  mapView.draw();
}

/** @param {Player} player */
function choosePlayer(player) {
  if (!isChosen(player)) resetPlayerForms();
  roster.chosen = player;
  mapView.bringIntoView(player.id);
  showPlayers();
}

searchBox.addEventListener("input", () => {
  roster.query = folded(searchBox.value.trim());
  showPlayers();
});

panels.push({
  async refresh() {
    roster.players = (await read("players")).players;
    showPlayers();
  },
  forget() {
    roster.players = [];
    roster.chosen = undefined;
    playerList.clear();
    showPlayers();
  },
});
