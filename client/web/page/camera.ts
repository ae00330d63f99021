// The camera: at the player's eyes, or over their shoulder and in front of any wall.
import {MathUtils, PerspectiveCamera, Vector3} from "three";
import {type Figure, type Frame, clearMetres, isOpen, distanceTo} from "./frame";
import {above, along, facing} from "./space";

const FIELD_OF_VIEW_DEGREES = 62;
const UPRIGHT_FIELD_OF_VIEW_DEGREES = 88;
const MOST_PITCH_DEGREES = 88;
const CLEARANCE_METRES = 0.2;
const BOOM_RETURN_SECONDS = 0.2;
const RESIZE_SECONDS = 0.07;

export class Camera extends PerspectiveCamera {
  isFirstPerson = false;
  yawDegrees = 0;
  pitchDegrees = -8;
  head = new Vector3();
  private height = 0;
  private boomShare = 1;

  constructor() {
    super(FIELD_OF_VIEW_DEGREES, 1, 0.05, 4000);
  }

  get forward(): Vector3 {
    return facing(this.yawDegrees, this.pitchDegrees);
  }

  turn(rightDegrees: number, downDegrees: number): void {
    this.yawDegrees = (this.yawDegrees - rightDegrees) % 360;
    this.pitchDegrees = MathUtils.clamp(this.pitchDegrees - downDegrees, -MOST_PITCH_DEGREES, MOST_PITCH_DEGREES);
  }

  follow(frame: Frame): void {
    if (frame.followed) this.place(frame, frame.followed);
    this.aspect = innerWidth / innerHeight;
    this.fov = this.aspect < 1 ? UPRIGHT_FIELD_OF_VIEW_DEGREES : FIELD_OF_VIEW_DEGREES;
    this.rotation.set(MathUtils.degToRad(this.pitchDegrees), MathUtils.degToRad(this.yawDegrees), 0, "YXZ");
    this.updateProjectionMatrix();
    this.updateMatrixWorld();
  }

  isInside(frame: Frame, player: Figure): boolean {
    return player === frame.followed && this.position.distanceTo(this.head) < 3 * player.radius;
  }

  private place(frame: Frame, player: Figure): void {
    this.height = MathUtils.damp(this.height || player.height, player.height, 1 / RESIZE_SECONDS, frame.seconds);
    // While a capsule shrinks the head lags above it, where a ceiling may be.
    const head = above(player.position, player.height - player.radius);
    const lag = this.height - player.height;
    this.head = above(head, lag > 0 ? this.room(frame, head, facing(0, 90), lag) : lag);

    const shoulder = above(facing(this.yawDegrees - 90).multiplyScalar(0.4 * Math.min(this.aspect, 1)), 0.25);
    const boom = along(shoulder, this.forward, -2.9).multiplyScalar(this.height);
    const length = boom.length();
    const eased = MathUtils.damp(this.boomShare, 1, 1 / BOOM_RETURN_SECONDS, frame.seconds);
    this.boomShare = this.isFirstPerson
      ? 0
      : Math.min(eased, this.room(frame, this.head, boom.normalize(), length) / length);
    this.position.copy(along(this.head, boom, this.boomShare * length));
  }

  /** Four parallel rays stand in for a sphere. A mover that the player may pass through is no obstacle. */
  private room(frame: Frame, from: Vector3, way: Vector3, metres: number): number {
    const side = facing(this.yawDegrees - 90).multiplyScalar(0.5 * CLEARANCE_METRES);
    const reaches = [0, 1, 2, 3].map((quarter) => {
      const start = side
        .clone()
        .applyAxisAngle(way, (quarter * Math.PI) / 2)
        .add(from);
      const clear = clearMetres(frame, start, way, metres + CLEARANCE_METRES);
      const hit = along(start, way, clear);
      const isDoor = frame.entities.some((entity) => isOpen(frame, entity) && distanceTo(entity, hit) < 0.01);
      return isDoor ? metres : clear - CLEARANCE_METRES;
    });
    return Math.max(Math.min(...reaches), 0);
  }
}
