// Making bans, listing them and lifting them.

const banForm = element("ban", HTMLFormElement);

/** @param {string} form its id @returns {{reason: string, seconds: number}} with 0 seconds for no end */
function banTermsIn(form) {
  return {reason: typedIn(`${form}-reason`), seconds: Math.round(Number(typedIn(`${form}-hours`)) * 3600)};
}

/** @param {string} previewPath @returns {Promise<{target: string, players: Person[]}>} */
function previewBan(previewPath) {
  return request("GET", previewPath, {waitMs: SLOW_REPLY_MS}).catch((error) => {
    throw error instanceof Outage ? new Error("the server did not say whom this removes, so nobody was banned") : error;
  });
}

/**
 * Asks again if somebody whom the ban would remove has joined while the question was open.
 * @param {{whom: string, path: string, previewPath: string, body: {seconds: number} & Record<string, unknown>}} plan
 * @returns {Promise<string>}
 */
async function ban({whom, path, previewPath, body}) {
  const term = body.seconds > 0 ? `for ${periodText(body.seconds)}` : "until the ban is lifted";
  let preview = await previewBan(previewPath);
  for (let isAgreed = false; !isAgreed; ) {
    const {target, players} = preview;
    const count = players.length;
    const effect = count > 0 ? `It removes ${countText(count, "player")} now:` : "Nobody here is affected.";
    await requireConsent({
      title: `Ban ${whom}?`,
      text: `This bans ${target} ${term}. ${effect}`,
      people: players,
      answer: count > 1 ? `Ban all ${count}` : "Ban",
    });
    const named = new Set(players.map(keyOfPerson));
    preview = await previewBan(previewPath);
    isAgreed = preview.players.every((person) => named.has(keyOfPerson(person)));
  }
  const {kicked} = await change("POST", path, body);
  return `Banned ${whom} ${term}, which removed ${countText(kicked, "player")}.`;
}

/** @param {Ban} first */
function makeBanEntry({id, name, address, identity}) {
  const target = identity ?? address ?? "";
  const whose = name ? `${name} (${target})` : target;
  const terms = make("small");
  const button = make("button", {ariaLabel: `Lift the ban of ${whose}`}, "Lift");
  const row = make("form", {className: "ban"}, make("div", {}, make("div", {}, whose), terms), button);
  onAction(row, async () => {
    await requireConsent({title: `Lift the ban of ${whose}?`, text: "They may join again at once.", answer: "Lift"});
    await change("DELETE", `bans/${id}`);
    return `Lifted the ban of ${whose}.`;
  });
  /** @param {Ban} latest */
  const update = ({reason, created_at: start, expires_at: end}) => {
    setText(terms, `${reason || "No reason given"} · from ${timeText(start)} until ${end ? timeText(end) : "lifted"}`);
    row.hidden = !folded(`${whose} ${reason}`).includes(folded(typedIn("ban-search")));
  };
  return {row, update};
}

const banList = new SteadyList("bans", (/** @type {Ban} */ {id}) => String(id), makeBanEntry);
/** @type {Ban[]} */
let bansInForce = [];

onAction(banForm, async () => {
  const whom = typedIn("ban-target");
  const kind = element("ban-kind", HTMLSelectElement).value;
  const previewPath = `bans/preview?${kind}=${encodeURIComponent(whom)}`;
  const outcome = await ban({whom, path: "bans", previewPath, body: {[kind]: whom, ...banTermsIn("ban")}});
  banForm.reset();
  return outcome;
});
element("ban-search", HTMLElement).addEventListener("input", () => banList.show(bansInForce));

panels.push({
  async refresh() {
    bansInForce = savedToken() === null ? [] : (await read("bans")).bans;
    banList.show(bansInForce);
    show("ban-count", savedToken() === null ? "" : String(bansInForce.length));
  },
  forget() {
    bansInForce = [];
    banList.clear();
  },
});
