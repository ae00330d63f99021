// Turns what the person wants into the client's controls and presses.
import {MathUtils} from "three";
import type {Client} from "zeno-client";
import type {Aim} from "./aim";
import type {Camera} from "./camera";
import {notify} from "./hud/notice";
import {openChat} from "./hud/talk";
import {bindings} from "./input/bindings";
import {type Action, Intent} from "./input/intent";
import {facing} from "./space";

const SPAWN_PITCH_DEGREES = -8;
const RUNNING_STICK = 0.95;

export class Pilot {
  readonly intent = new Intent(this);
  bindings = bindings(0);
  arrowKind = 0;
  aim?: Aim;
  /** The id of the player that a spectator follows. */
  watched?: number;
  private turnedDegrees = 0;

  constructor(
    private readonly client: Client,
    private readonly camera: Camera,
    spectates: boolean,
  ) {
    if (spectates) this.watched = -1;
    client.on("respawn", ({player, yawDegrees}) => {
      if (spectates || player !== client.self()?.player.id) return;
      Object.assign(camera, {yawDegrees, pitchDegrees: SPAWN_PITCH_DEGREES});
      this.aim = undefined;
    });
    client.on("cast_refused", ({kind}) => notify(`${client.skills()[kind]?.name ?? "That skill"} cannot be cast now.`));
  }

  /** Once for each frame, before the client's update. */
  update(): void {
    const {client} = this;
    this.bindings = bindings(client.skills().length);
    if (this.watched !== undefined) return this.spectate();
    this.camera.turn(this.turnedDegrees - client.turn(), 0);
    this.turnedDegrees = client.turn();
    if (this.arrowKind >= client.arrowKinds().length) this.arrowKind = 0;
    if (this.intent.holds("fire")) this.fire();
    this.steer();
  }

  press(action: Action): void {
    const {client} = this;
    const [verb, index] = action.split(" ");
    const kinds = Math.max(client.arrowKinds().length, 1);
    if (action === "camera") this.camera.isFirstPerson = !this.camera.isFirstPerson;
    else if (action === "chat") openChat(client);
    else if (this.watched !== undefined) return action === "fire" ? this.watchNext() : undefined;
    else if (action === "jump") client.jump();
    else if (action === "fire") this.fire();
    else if (action === "next arrow") this.arrowKind = (this.arrowKind + 1) % kinds;
    else if (action === "previous arrow") this.arrowKind = (this.arrowKind + kinds - 1) % kinds;
    else if (verb === "arrow" && Number(index) < kinds) this.arrowKind = Number(index);
    else if (verb === "skill") client.cast(Number(index));
  }

  turn(rightDegrees: number, downDegrees: number): void {
    this.camera.turn(rightDegrees, downDegrees);
  }

  /** Also called as each key goes down or up, so that a tap between two frames counts. */
  steer(): void {
    const {intent, camera, aim} = this;
    const axis = (plus: Action, minus: Action) => Number(intent.holds(plus)) - Number(intent.holds(minus));
    const way = facing(camera.yawDegrees)
      .multiplyScalar(intent.stick.y + axis("forward", "back"))
      .addScaledVector(facing(camera.yawDegrees - 90), intent.stick.x + axis("right", "left"))
      .clampLength(0, 1);
    let buttons = 0;
    for (let bit = 0; bit < 16; bit++) buttons |= Number(intent.holds(`button ${bit}`)) << bit;
    this.client.setControls({
      moveX: way.x,
      moveZ: way.z,
      yawDegrees: camera.yawDegrees + (aim?.yawOffsetDegrees ?? 0),
      pitchDegrees: MathUtils.clamp(camera.pitchDegrees + (aim?.pitchOffsetDegrees ?? 0), -90, 90),
      run: intent.holds("run") || Math.hypot(intent.stick.x, intent.stick.y) > RUNNING_STICK,
      buttons,
    });
  }

  private fire(): void {
    const {client, aim, arrowKind} = this;
    const kind = client.arrowKinds().at(arrowKind);
    if (!aim || !kind || kind.secondsUntilReady > 0) return;
    if (!client.previewArrow(arrowKind, aim.point)?.homing) client.fire(arrowKind, aim.point);
    else if (aim.target) client.fire(arrowKind, aim.point, aim.target.id);
    else notify(`${kind.name} needs a player near the crosshair.`);
  }

  private spectate(): void {
    if (!this.client.others().some(({id}) => id === this.watched)) this.watchNext();
    this.client.setViewpoint(this.camera.position, this.watched);
  }

  private watchNext(): void {
    const inView = this.client.others();
    const ids = (inView.length > 0 ? inView : this.client.scores().rows).map(({id}) => id).sort((a, b) => a - b);
    this.watched = ids.find((id) => id > (this.watched ?? -1)) ?? ids[0] ?? -1;
  }
}
