// The chosen player, and what a host may do to them. A request names the generation, so it cannot reach a successor.

const removalForm = element("removal", HTMLFormElement);
const knockForm = element("knock", HTMLFormElement);

/** @param {Player | undefined} player @param {boolean} isPresent */
function showPlayerDetails(player, isPresent) {
  element("details", HTMLElement).hidden = player === undefined;
  element("no-details", HTMLElement).hidden = player !== undefined;
  if (player === undefined) return;
  show("details-name", `${personText(player)}${isPresent ? "" : " has left"}`);
  element("details-facts", HTMLElement).classList.toggle("stale", !isPresent);
  removalForm.hidden = player.state === "bot";
  for (const button of document.querySelectorAll("#details button"))
    button.ariaLabel = `${button.textContent} ${player.name}`;
  showFacts("details-facts", {
    "State": isPresent ? player.state : "left",
    "Team": player.team,
    "Health": healthText(player),
    "Score / deaths": player.score === undefined ? undefined : `${player.score} / ${player.deaths}`,
    "Position": player.position && positionText(player.position),
    "Round trip": roundTripText(player),
    "Here for": player.seconds === undefined ? undefined : periodText(player.seconds),
    "Address": player.address,
    "Identity": player.identity,
    "Step's variables": player.vars?.some(Boolean) ? player.vars.join(" ") : undefined,
  });
}

/** A reason that was typed for one player must not go to the next. */
function resetPlayerForms() {
  removalForm.reset();
  clearOutcomes(element("details", HTMLElement));
}

/** @returns {Player} */
function requireChosen() {
  const player = roster.players.find(isChosen);
  if (player === undefined) throw new Error("that player has left");
  return player;
}

/** @param {Player} player */
async function kick(player) {
  const {id, generation, name} = player;
  const reason = typedIn("removal-reason");
  await requireConsent({
    title: `Kick ${personText(player)}?`,
    text: "They are disconnected now, and may join again. Nobody else is affected.",
    answer: "Kick",
  });
  await change("POST", `players/${id}/kick`, {generation, name, reason});
  return `Kicked ${personText(player)}.`;
}

/** @param {Player} player */
function banPlayer(player) {
  const {id, generation, name} = player;
  return ban({
    whom: personText(player),
    path: `players/${id}/ban`,
    previewPath: `players/${id}/ban?generation=${generation}`,
    body: {generation, name, ...banTermsIn("removal")},
  });
}

onAction(removalForm, async (button) => (button === "ban" ? banPlayer : kick)(requireChosen()));
onAction(knockForm, async () => {
  const player = requireChosen();
  const {id, generation, name} = player;
  const [seconds, ...impulse] = ["seconds", "x", "y", "z"].map((part) => Number(typedIn(`knock-${part}`)));
  await change("POST", `players/${id}/knock-back`, {generation, name, impulse, seconds});
  return `Knocked back ${personText(player)}.`;
});
