// The map and its movers, which share a look: a grid, the sun's shadows, and stripes on ground too steep to walk on.
import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  Group,
  MathUtils,
  Mesh,
  UniformsLib,
  UniformsUtils,
} from "three";
import type {Entity} from "zeno-client";
import {type Frame, isOpen} from "../frame";
import {CLEAR, litMaterial} from "./materials";
import {channels} from "./palette";

const OPEN_MOVER_OPACITY = 0.22;
const BOX = new BoxGeometry().deleteAttribute("normal");
const walkableNormalY = {value: 0};

const VERTEX = /* glsl */ `
  #include <common>
  #include <shadowmap_pars_vertex>
  varying vec3 sight, local;
  void main() {
    vec4 worldPosition = modelMatrix * vec4(position, 1.0);
    sight = worldPosition.xyz - cameraPosition;
    local = position * vec3(length(modelMatrix[0]), length(modelMatrix[1]), length(modelMatrix[2]));
    gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * sight, 1.0);
    #include <shadowmap_vertex>
  }`;

const FRAGMENT = /* glsl */ `
  #include <common>
  #include <packing>
  #include <shadowmap_pars_fragment>
  uniform mat4 directionalShadowMatrix[1];
  uniform float walkableNormalY;
  uniform vec4 paint; // with no opacity for the map itself
  varying vec3 sight, local;

  float grid(vec2 cell, vec2 pixel, float width) {
    vec2 line = clamp((width - abs(fract(cell + 0.5) - 0.5)) / pixel + 0.7, 0.0, 1.0);
    line *= clamp(1.0 - 4.0 * pixel, 0.0, 1.0);
    return max(line.x, line.y);
  }

  void main() {
    vec3 normal = normalize(cross(dFdx(sight), dFdy(sight)));
    vec3 facing = abs(normalize(cross(dFdx(local), dFdy(local))));
    vec2 cell = facing.y > 0.33 ? local.xz : facing.x > facing.z + 0.01 ? local.zy : local.xy;
    vec2 pixel = max(fwidth(cell), 1e-5);

    vec3 color = mix(vec3(0.72, 0.71, 0.69), vec3(0.44, 0.49, 0.55), abs(normal.y));
    color *= 1.0 + 0.1 * clamp(sight.y + cameraPosition.y, 0.0, 3.0) * max(normal.y, 0.0);
    if (paint.a > 0.0) color = paint.rgb * mix(0.9, 0.75, abs(normal.y));
    if (normal.y > 0.1 && normal.y < walkableNormalY + 0.001) {
      float stripe = smoothstep(0.45, 0.55, abs(2.0 * fract(cell.x + cell.y) - 1.0));
      color = mix(vec3(0.95, 0.45, 0.20), vec3(0.82, 0.34, 0.16), stripe);
    }
    color *= 1.0 - max(0.13 * grid(cell, pixel, 0.006), 0.3 * grid(cell / 5.0, pixel / 5.0, 0.003));
    // The shadow is looked up a little off the surface, which would otherwise shade itself.
    vec4 lifted = vDirectionalShadowCoord[0] + directionalShadowMatrix[0] * vec4(0.12 * normal + 0.1 * sun, 0.0);
    color *= daylight(normal, getShadow(directionalShadowMap[0], directionalLightShadows[0].shadowMapSize, 1.0, 0.0, 1.0, lifted));

    float range = length(sight);
    gl_FragColor = vec4(chilled(mix(color, sky(sight / range), range / (range + 350.0))), paint.a > 0.0 ? paint.a : 1.0);
  }`;

function makeMesh(shape: BufferGeometry) {
  const uniforms = {...UniformsUtils.clone(UniformsLib.lights), walkableNormalY, paint: {value: [0, 0, 0, 0]}};
  const material = litMaterial({
    vertexShader: VERTEX,
    fragmentShader: FRAGMENT,
    uniforms,
    lights: true,
    side: DoubleSide,
  });
  return Object.assign(new Mesh(shape, material), {castShadow: true, receiveShadow: true});
}

function shapeOf(mesh: {vertices: Float32Array; indices: Uint32Array} | undefined): BufferGeometry {
  const shape = new BufferGeometry().setAttribute(
    "position",
    new BufferAttribute(mesh?.vertices ?? new Float32Array(), 3),
  );
  return shape.setIndex(new BufferAttribute(mesh?.indices ?? new Uint32Array(), 1));
}

export class Level extends Group {
  private readonly map = makeMesh(new BufferGeometry());
  private readonly movers: ReturnType<typeof makeMesh>[] = [];
  private parts: BufferGeometry[] = [];
  private mapSerial = -1;

  constructor() {
    super();
    this.add(this.map);
  }

  /** Returns a text that changes whenever the shadows do. */
  update(frame: Frame): string {
    const {client} = frame;
    if (this.mapSerial !== client.status.mapSerial) {
      this.mapSerial = client.status.mapSerial;
      for (const shape of [this.map.geometry, ...this.parts]) shape?.dispose();
      this.map.geometry = shapeOf(client.map);
      this.parts = [];
    }
    walkableNormalY.value = Math.cos(MathUtils.degToRad(client.rule("rules.movement.max_slope")?.value ?? 90));
    const movers = frame.entities.filter((entity) => entity.solid);
    for (const unused of this.movers.slice(movers.length)) unused.visible = false;
    movers.forEach((mover, index) => this.place(frame, mover, index));
    return [this.mapSerial, ...movers.flatMap(({position: {x, y, z}, yawDegrees}) => [x, y, z, yawDegrees])].join();
  }

  private place(frame: Frame, mover: Entity, index: number): void {
    const mesh = (this.movers[index] ??= makeMesh(BOX));
    if (!mesh.parent) this.add(mesh);
    const isPart = mover.shape === "part";
    const isClear = isOpen(frame, mover);
    mesh.visible = true;
    mesh.geometry = isPart ? (this.parts[mover.part] ??= shapeOf(frame.client.map.parts[mover.part])) : BOX;
    mesh.position.copy(mover.position);
    mesh.rotation.y = MathUtils.degToRad(mover.yawDegrees);
    mesh.scale.copy(isPart ? {x: 1, y: 1, z: 1} : mover.extent);
    mesh.castShadow = !isClear;
    mesh.material.setValues({...CLEAR, transparent: isClear, depthWrite: !isClear});
    mesh.material.uniforms.paint.value = [...channels(mover.color), isClear ? OPEN_MOVER_OPACITY : 1];
  }
}
