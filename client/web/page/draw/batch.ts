import {
  type BufferGeometry,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  Matrix4,
  Quaternion,
  Vector3,
  type Vector3Like,
} from "three";
import {UP} from "../space";
import {channels} from "./palette";

const MOST_COPIES = 8192;
const matrix = new Matrix4();
const turn = new Quaternion();
const middle = new Vector3();
const size = new Vector3();
const axis = new Vector3();

/** Copies of one shape, which are listed anew for each frame and drawn in one call. */
export class Batch extends InstancedMesh {
  private readonly paint = new InstancedBufferAttribute(new Float32Array(4 * MOST_COPIES), 4);

  constructor(shape: BufferGeometry, material: Material) {
    super(shape, material, MOST_COPIES);
    shape.setAttribute("paint", this.paint);
    this.frustumCulled = false;
    this.count = 0;
  }

  put(centre: Vector3Like, half: Vector3Like, rotation: Quaternion, color: number, alpha: number): void {
    if (this.count === MOST_COPIES) return;
    this.paint.set([...channels(color), alpha], 4 * this.count);
    this.setMatrixAt(this.count++, matrix.compose(middle.copy(centre), rotation, size.copy(half)));
  }

  /** The same size along each axis, with its own Y along `up`. */
  around(centre: Vector3Like, radius: number, color: number, alpha = 0, up = UP): void {
    this.put(centre, size.setScalar(radius), turn.setFromUnitVectors(UP, up), color, alpha);
  }

  between(from: Vector3Like, to: Vector3Like, radius: number, color: number, alpha = 0): void {
    const length = axis.subVectors(to, from).length();
    if (length === 0) return;
    turn.setFromUnitVectors(UP, axis.divideScalar(length));
    this.put(middle.lerpVectors(from, to, 0.5), size.set(radius, length / 2, radius), turn, color, alpha);
  }

  /** Sends only the part that is in use to the graphics card. */
  upload(): void {
    this.visible = this.count > 0;
    for (const attribute of [this.paint, this.instanceMatrix]) {
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, this.count * attribute.itemSize);
      attribute.needsUpdate = true;
    }
  }
}
