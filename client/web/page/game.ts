// One match, from the first frame to its end. Each frame steers, updates the client, and draws what it then says.
import type {Client, ZenoError} from "zeno-client";
import {takeAim} from "./aim";
import {Camera} from "./camera";
import {drawArrows, drawFlight} from "./draw/arrows";
import {drawEntities} from "./draw/entities";
import {Flashes} from "./draw/flashes";
import {arrowColor} from "./draw/palette";
import {drawPlayers} from "./draw/players";
import type {Stage} from "./draw/stage";
import {type Frame, chestOf, hasBit, readFrame} from "./frame";
import {showAbilities} from "./hud/abilities";
import {showBanners} from "./hud/banners";
import {byId} from "./hud/dom";
import {showScores} from "./hud/scores";
import {showTags} from "./hud/tags";
import {listenToTalk} from "./hud/talk";
import {listenToKeyboard} from "./input/keyboard";
import {listenToTouch} from "./input/touch";
import {Pilot} from "./pilot";

class Game {
  private readonly camera = new Camera();
  private readonly flashes: Flashes;
  private readonly pilot: Pilot;
  private drawnAt = performance.now() / 1000;

  constructor(
    private readonly client: Client,
    private readonly stage: Stage,
    spectates: boolean,
    signal: AbortSignal,
  ) {
    this.flashes = new Flashes(client);
    this.pilot = new Pilot(client, this.camera, spectates);
    listenToKeyboard(this.pilot.intent, (code) => this.pilot.bindings.get(code), signal);
    listenToTouch(this.pilot.intent, signal);
    listenToTalk(client, signal);
  }

  runFrame(): void {
    const {client, pilot, camera} = this;
    pilot.update();
    client.update();
    const now = performance.now() / 1000;
    const frame = readFrame(client, pilot.watched, now, now - this.drawnAt);
    this.drawnAt = now;
    camera.follow(frame);
    pilot.aim = frame.own?.alive ? takeAim(frame, camera, frame.own) : undefined;
    this.draw(frame);
    this.showHud(frame);
  }

  private draw(frame: Frame): void {
    const {camera, flashes, stage} = this;
    const {aim, arrowKind} = this.pilot;
    drawPlayers(stage.shapes, frame, camera, flashes);
    drawEntities(stage.shapes, frame, camera);
    drawArrows(stage.shapes, frame, camera);
    flashes.draw(stage.shapes, frame, camera);
    if (aim && hasBit(frame.own?.allowedArrows ?? 0, arrowKind)) {
      let flight = this.client.previewArrow(arrowKind, aim.point);
      if (flight?.homing) flight = aim.target ? this.client.previewArrow(arrowKind, chestOf(aim.target)) : null;
      if (flight) drawFlight(stage.shapes, camera, flight, arrowColor(arrowKind));
    }
    stage.render(frame, camera);
  }

  private showHud(frame: Frame): void {
    const {own} = frame;
    showTags(frame, this.camera);
    showBanners(frame, own ? this.flashes.glareOf(frame, own.id) : 0);
    showScores(frame, this.pilot.intent.holds("scores"));
    if (own) showAbilities(frame, own, this.pilot);
    byId("crosshair").classList.toggle("hit", own !== undefined && this.flashes.hasJustHit(frame, own.id));
    byId("help").hidden = document.pointerLockElement !== null;
  }
}

/** Resolves with the reason that the match has ended for. */
export async function play(client: Client, stage: Stage, spectates: boolean): Promise<ZenoError> {
  const ending = new AbortController();
  const game = new Game(client, stage, spectates, ending.signal);
  const hud = byId("hud");
  hud.classList.toggle("spectating", spectates);
  hud.hidden = false;
  requestAnimationFrame(function loop() {
    if (ending.signal.aborted) return;
    requestAnimationFrame(loop);
    game.runFrame();
  });
  const end = await new Promise<ZenoError>((resolve) => client.on("end", resolve));
  ending.abort();
  hud.hidden = true;
  if (document.pointerLockElement) document.exitPointerLock();
  return end;
}
