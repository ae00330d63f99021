const MOST_ROWS = 200;

/** @type {{label: string, path: string, body?: object, suitsBots?: boolean, warning?: string}[]} */
const PLAYER_ACTIONS = [
  {label: "Knock", path: "knock-back", body: {impulse: [0, 8, 0]}, suitsBots: true},
  {label: "Kick", path: "kick"},
  {label: "Ban", path: "ban", warning: "The ban lasts until it is lifted with `zeno-server ctl unban`."},
];

/** @param {Player} player @returns {string[]} */
function cellsOf(player) {
  return [
    String(player.id),
    player.name,
    player.state,
    String(player.score ?? ""),
    player.alive === false ? "dead" : String(player.health ?? ""),
    player.round_trip_ms === undefined ? "" : `${Math.round(player.round_trip_ms)} ms`,
    player.identity ?? player.address ?? "",
  ];
}

/** Rows are kept from one update to the next, in order of id, so that a button stays under the pointer. */
class PlayerTable {
  /** @type {Map<string, HTMLTableRowElement>} */
  rows = new Map();

  /**
   * @param {HTMLTableSectionElement} body
   * @param {(method: string, path: string, body: object) => void} act
   */
  constructor(body, act) {
    this.body = body;
    this.act = act;
  }

  /** @param {Player} player @returns {HTMLTableRowElement} */
  makeRow(player) {
    const row = document.createElement("tr");
    cellsOf(player).forEach(() => row.insertCell());
    const buttons = row.insertCell();
    for (const action of PLAYER_ACTIONS.filter(({suitsBots}) => suitsBots || player.state !== "bot")) {
      const button = buttons.appendChild(document.createElement("button"));
      button.textContent = action.label;
      button.addEventListener("click", () => {
        if (!action.warning || confirm(`${action.label} ${player.name}? ${action.warning}`))
          this.act("POST", `players/${player.id}/${action.path}`, {...action.body, name: player.name});
      });
    }
    return row;
  }

  /**
   * @param {Player[]} players @param {string} filter @param {boolean} mayAct
   * @returns {number} how many are shown
   */
  update(players, filter, mayAct) {
    /** @type {(player: Player) => boolean} */
    const matches = ({id, name, address, identity}) =>
      [id, name, address, identity].join(" ").toLowerCase().includes(filter.toLowerCase());
    const found = players.filter(matches).slice(0, MOST_ROWS);
    const shown = new Map(found.map((player) => [`${player.id} ${player.name}`, player]));
    for (const [key, row] of this.rows) {
      if (shown.has(key)) continue;
      row.remove();
      this.rows.delete(key);
    }
    [...shown].forEach(([key, player], index) => {
      const row = this.rows.get(key) ?? this.body.insertBefore(this.makeRow(player), this.body.rows.item(index));
      this.rows.set(key, row);
      cellsOf(player).forEach((text, column) => {
        if (row.cells[column].textContent !== text) row.cells[column].textContent = text;
      });
      row.querySelectorAll("button").forEach((button) => (button.disabled = !mayAct));
    });
    return shown.size;
  }
}
