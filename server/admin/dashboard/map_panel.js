// Feeds the map, and moves it by pointer and keyboard.

const ZOOM_STEP = 1.5;
const PAN_STEP = 40;
const MOST_CLICK_TRAVEL = 5;
/** @type {Record<string, [number, number] | undefined>} */
const PAN_KEYS = {ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1]};

const mapCanvas = element("map", HTMLCanvasElement);
const mapView = new MapView(mapCanvas);
let pointerTravel = 0;

async function refreshMap() {
  if (connection.status === undefined) return;
  try {
    if (mapView.picture?.hash !== connection.status.map.hash)
      mapView.setPicture(await request("GET", "map", {waitMs: SLOW_REPLY_MS}));
    mapView.positions = await read("positions");
    mapView.draw();
    mapCanvas.classList.remove("stale");
  } catch {
    // The panels' next refresh meets the same trouble and names it.
    mapCanvas.classList.add("stale");
    await pause(REFRESH_PAUSE_MS);
  }
}

// A plain wheel scrolls the page.
mapCanvas.addEventListener("wheel", (event) => {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  mapView.zoomBy(event.deltaY < 0 ? 1.25 : 0.8, event.offsetX, event.offsetY);
}, {passive: false});
mapCanvas.addEventListener("pointerdown", (event) => {
  pointerTravel = 0;
  mapCanvas.setPointerCapture(event.pointerId);
});
mapCanvas.addEventListener("pointermove", (event) => {
  if (event.buttons !== 1 || mapView.zoom === 1) return;
  pointerTravel += Math.hypot(event.movementX, event.movementY);
  mapView.pan(event.movementX, event.movementY);
});
mapCanvas.addEventListener("click", (event) => {
  const id = mapView.playerNear(event.offsetX, event.offsetY);
  const player = roster.players.find((candidate) => candidate.id === id);
  if (!player || pointerTravel > MOST_CLICK_TRAVEL) return;
  choosePlayer(player);
  element("details", HTMLElement).scrollIntoView({block: "nearest"});
});
mapCanvas.addEventListener("keydown", (event) => {
  const way = PAN_KEYS[event.key];
  if (!way || mapView.zoom === 1) return;
  event.preventDefault();
  mapView.pan(way[0] * PAN_STEP, way[1] * PAN_STEP);
});
element("zoom-in", HTMLElement).addEventListener("click", () => mapView.zoomBy(ZOOM_STEP));
element("zoom-out", HTMLElement).addEventListener("click", () => mapView.zoomBy(1 / ZOOM_STEP));
element("zoom-fit", HTMLElement).addEventListener("click", () => mapView.fit());

panels.push({
  refresh(status) {
    show("map-name", status.map_loading ? `${status.map.name}; another is loading` : status.map.name);
    show("mode-status", status.status_text);
  },
});
