// What a host may do to the whole match.

/** The server changes the time scale this much later, so that clients predict it. */
const TIME_SCALE_DELAY_MS = 500;
const MAP_LIST_LIFE_MS = 5000;

const mapChoice = element("map-choice", HTMLSelectElement);
const timeScaleField = new LiveField(element("time-scale", HTMLInputElement));
const mapField = new LiveField(mapChoice);
const drainField = new LiveField(element("drain", HTMLSelectElement));
/** @type {{maps: ListedMap[], readAt: number, mapPath?: string}} */
let mapList = {maps: [], readAt: 0};

/** @returns {string} */
function clientsText() {
  return countText(roster.players.filter(({state}) => state !== "bot").length, "connected player");
}

/** A folder that cannot be read is no outage. @returns {Promise<ListedMap[]>} */
async function readMaps() {
  const {maps = [], trouble = ""} = await read("maps").catch((error) => {
    if (!(error instanceof Refusal) || error.status !== 500) throw error;
    return {trouble: `The server ${error.message}.`};
  });
  show("map-trouble", trouble || (maps.length > 1 ? "" : "To choose other maps, put them in the server's maps_dir."));
  return maps;
}

/** @param {Status} status */
async function refreshMapChoice({map}) {
  if (map.path !== mapList.mapPath || Date.now() - mapList.readAt > MAP_LIST_LIFE_MS)
    mapList = {maps: await readMaps(), readAt: Date.now(), mapPath: map.path};
  // The map in play may come from outside the server's folder of maps.
  const current = mapList.maps.find((listed) => listed.current) ?? map;
  const maps = current === map ? [map, ...mapList.maps] : mapList.maps;
  if (maps.length !== mapChoice.length || maps.some(({path}, index) => path !== mapChoice.options[index].value)) {
    const wanted = mapChoice.value;
    mapChoice.replaceChildren(...maps.map(({path, name}) => new Option(path.split("/").at(-1) || name, path)));
    mapChoice.value = wanted;
    if (mapChoice.selectedIndex < 0) mapField.dropEdit();
  }
  mapField.follow(current.path);
}

/** @param {Status} status */
function refreshMatchControls(status) {
  timeScaleField.follow(roundedScale(status.base_time_scale));
  drainField.follow(status.stops_when_drained ? "stop" : status.draining ? "drain" : "open");
  showFacts("server-facts", {
    "Version": status.version,
    "Admission": status.admission,
    "Step": status.step?.name,
    "Server's key": status.server_key,
  });
  return refreshMapChoice(status);
}

onAction(element("time-form", HTMLFormElement), async () => {
  const {scale} = await change("PUT", "time-scale", {scale: timeScaleField.value});
  await pause(TIME_SCALE_DELAY_MS);
  timeScaleField.dropEdit(scale);
  return `Set the time scale to ${scale}.`;
});

onAction(element("map-form", HTMLFormElement), async () => {
  const path = mapChoice.value;
  const label = mapChoice.selectedOptions[0].text;
  await requireConsent({
    title: mapField.isEdited ? `Change the map to ${label}?` : `Start ${label} again?`,
    text: `The match starts afresh, and all scores are wiped. The ${clientsText()} will stay.`,
    answer: mapField.isEdited ? "Change the map" : "Start again",
  });
  await change("PUT", "map", {path});
  mapField.dropEdit(path);
  return `Started a new match on ${label}.`;
});

onAction(element("drain-form", HTMLFormElement), async () => {
  const choice = drainField.value;
  if (choice === "stop") {
    await requireConsent({
      title: "Stop the server once it is empty?",
      text: `It has ${clientsText()}. It takes no new ones, and exits as soon as it has none. ` +
            "This page cannot start it again.",
      answer: "Drain and stop",
    });
  }
  const {draining, stop} = await change("PUT", "drain", {draining: choice !== "open", stop: choice === "stop"});
  drainField.dropEdit(choice);
  if (stop) return "Began draining. The server exits once it is empty.";
  return draining ? "Began draining. New players are refused." : "New players may join.";
});

onAction(element("reload-form", HTMLFormElement), async () => {
  await requireConsent({
    title: "Reload the config?",
    text: "Its rules replace any that were set here. If its map or the game mode has changed, the match starts " +
          `afresh and all scores are wiped. The ${clientsText()} will stay.`,
    answer: "Reload",
  });
  await change("POST", "reload");
  return "Reloaded the config.";
});

panels.push({refresh: refreshMatchControls, forget: () => (mapList = {maps: [], readAt: 0})});
