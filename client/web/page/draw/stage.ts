// The renderer, the sky, the sun, and the shapes that everything but the map is made of.
import {
  BoxGeometry,
  type Camera,
  CircleGeometry,
  ConeGeometry,
  CylinderGeometry,
  DirectionalLight,
  Mesh,
  Scene,
  SphereGeometry,
  type Vector3,
  WebGLRenderer,
} from "three";
import type {Frame} from "../frame";
import {along} from "../space";
import {Batch} from "./batch";
import {Level} from "./level";
import {BOX, CLEAR_BOX, FLAT, GLOBE, GLOSSY, SKY, SOFT_DISC, SUN, frost} from "./materials";

const SHADOW_METRES = 60;
const SHADOW_STEP_METRES = 16;
const FROST_SECONDS = 0.07;
const SLOW_FRAME_SECONDS = 1 / 25;

export type Shapes = Stage["shapes"];

export class Stage {
  readonly shapes = {
    spheres: new Batch(new SphereGeometry(1, 20, 12), GLOSSY),
    rods: new Batch(new CylinderGeometry(1, 1, 2, 20, 1, true), GLOSSY),
    cones: new Batch(new ConeGeometry(1, 2, 6), GLOSSY),
    boxes: new Batch(new BoxGeometry(2, 2, 2), BOX),
    discs: new Batch(new CircleGeometry(1, 12).rotateX(-Math.PI / 2), SOFT_DISC),
    lines: new Batch(new CylinderGeometry(1, 1, 2, 4, 1, true), FLAT),
    clearBoxes: new Batch(new BoxGeometry(2, 2, 2), CLEAR_BOX),
    globes: new Batch(new SphereGeometry(1, 40, 24), GLOBE),
  };
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly level = new Level();
  private readonly sun = new DirectionalLight();
  private shadowed = {what: "", atSeconds: -Infinity};

  /** Throws if the browser has no WebGL 2. */
  constructor(private readonly canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({canvas, antialias: true, powerPreference: "high-performance"});
    this.renderer.shadowMap.enabled = true;
    this.renderer.shadowMap.autoUpdate = false;
    const {shadow} = this.sun;
    this.sun.castShadow = true;
    shadow.mapSize.setScalar(2048);
    const reach = SHADOW_METRES;
    Object.assign(shadow.camera, {left: -reach, right: reach, bottom: -reach, top: reach, far: 6 * reach});

    const sky = Object.assign(new Mesh(new BoxGeometry(), SKY), {frustumCulled: false, renderOrder: 1});
    this.scene.add(this.level, sky, this.sun, this.sun.target, ...Object.values(this.shapes));
  }

  /** Draws what has been put in the shapes, and empties them. */
  render(frame: Frame, camera: Camera): void {
    const wanted = 1 - frame.timeScale;
    frost.value = wanted + (frost.value - wanted) * Math.exp(-frame.seconds / FROST_SECONDS);
    this.fitCanvas();
    this.castShadows(frame, camera.position);
    for (const batch of Object.values(this.shapes)) batch.upload();
    this.renderer.render(this.scene, camera);
    for (const batch of Object.values(this.shapes)) batch.count = 0;
  }

  private fitCanvas(): void {
    const density = Math.min(devicePixelRatio, 2);
    const [width, height] = [innerWidth, innerHeight].map((side) => Math.floor(side * density));
    if (this.canvas.width !== width || this.canvas.height !== height) this.renderer.setSize(width, height, false);
  }

  /** Shadows are costly, so they are redrawn only when they have changed, and on a slow device once a second. */
  private castShadows(frame: Frame, eye: Vector3): void {
    const centre = eye.clone().divideScalar(SHADOW_STEP_METRES).round().multiplyScalar(SHADOW_STEP_METRES);
    const what = `${this.level.update(frame)} ${centre.toArray().join()}`;
    const mustWait = frame.seconds > SLOW_FRAME_SECONDS && frame.now < this.shadowed.atSeconds + 1;
    if (what === this.shadowed.what || mustWait) return;
    this.shadowed = {what, atSeconds: frame.now};
    this.sun.target.position.copy(centre);
    this.sun.position.copy(along(centre, SUN, 3 * SHADOW_METRES));
    this.renderer.shadowMap.needsUpdate = true;
  }
}
