// The light of the whole scene, and the materials of all but the map.
import {BackSide, DoubleSide, ShaderMaterial, type ShaderMaterialParameters, Vector3} from "three";

export const SUN = new Vector3(0.28, 0.66, 0.7).normalize();

/** From 0 while time runs to 1 while it stands still. */
export const frost = {value: 0};

const LIGHT = /* glsl */ `
  uniform vec3 sun;
  uniform float frost;
  vec3 sky(vec3 direction) {
    vec3 horizon = mix(vec3(0.62, 0.66, 0.76), vec3(0.98, 0.80, 0.64), 0.5 + 0.5 * dot(direction, sun));
    vec3 beyond = direction.y > 0.0 ? vec3(0.14, 0.33, 0.66) : vec3(0.05, 0.07, 0.12);
    float nearness = 1.0 - abs(direction.y);
    return mix(beyond, horizon, nearness * nearness * nearness);
  }
  vec3 chilled(vec3 color) {
    float light = dot(color, vec3(0.3, 0.55, 0.15));
    return mix(color, light * mix(vec3(0.22, 0.48, 0.92), vec3(0.62, 0.92, 1.15), light), frost);
  }
  vec3 daylight(vec3 normal, float sunlit) {
    vec3 ambient = mix(vec3(0.50, 0.48, 0.52), vec3(0.56, 0.63, 0.76), 0.5 + 0.5 * normal.y);
    return ambient * (1.0 + 0.1 * normal.x) + vec3(0.82, 0.66, 0.40) * max(dot(normal, sun), 0.0) * sunlit;
  }
`;

/** A material whose fragment shader may call the functions above. */
export function litMaterial(options: ShaderMaterialParameters): ShaderMaterial {
  const uniforms = {...options.uniforms, sun: {value: SUN}, frost};
  return new ShaderMaterial({...options, uniforms, fragmentShader: LIGHT + options.fragmentShader});
}

export const SKY = litMaterial({
  side: BackSide,
  vertexShader: /* glsl */ `
    varying vec3 sight;
    void main() {
      sight = position;
      gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
    }`,
  fragmentShader: "varying vec3 sight; void main() { gl_FragColor = vec4(chilled(sky(normalize(sight))), 1.0); }",
});

/** For a Batch, whose shapes reach from -1 to 1. `body` sets gl_FragColor. */
function shapeMaterial(body: string, options: ShaderMaterialParameters = {}): ShaderMaterial {
  const varyings = "varying vec3 sight, outward, local; varying vec4 tint;";
  return litMaterial({
    ...options,
    vertexShader: /* glsl */ `${varyings}
      attribute vec4 paint;
      void main() {
        sight = (instanceMatrix * vec4(position, 1.0)).xyz - cameraPosition;
        outward = normalize(mat3(instanceMatrix) * normal);
        local = position;
        tint = paint;
        gl_Position = projectionMatrix * vec4(mat3(viewMatrix) * sight, 1.0);
      }`,
    fragmentShader: /* glsl */ `${varyings}
      void main() {
        vec3 normal = normalize(outward), back = -normalize(sight);
        float rim = 1.0 - abs(dot(normal, back));
        ${body}
      }`,
  });
}

// The offset keeps a face that lies on the map from flickering.
const ON_TOP = {polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -2};
export const CLEAR = {...ON_TOP, transparent: true, depthWrite: false, side: DoubleSide, forceSinglePass: true};

const BOX_EDGE = /* glsl */ `
  vec3 away = (1.0 - abs(local)) / max(fwidth(local), 1e-6);
  away += step(0.9999, abs(local)) * 1e6;
  float edge = clamp(1.6 - min(away.x, min(away.y, away.z)), 0.0, 1.0);`;

/** The paint's fourth number is how much it glows. In the others it is the opacity. */
export const GLOSSY = shapeMaterial(/* glsl */ `
  float shine = pow(max(dot(normal, normalize(sun + back)), 0.0), 40.0);
  vec3 lit = tint.rgb * (0.8 * daylight(normal, 1.0) + 0.4 * (1.0 - rim)) + 0.3 * shine + 0.25 * rim * rim * rim;
  gl_FragColor = vec4(mix(mix(lit, chilled(lit), 0.25), tint.rgb, tint.a), 1.0);`);

export const BOX = shapeMaterial(
  /* glsl */ `${BOX_EDGE}
  vec3 lit = mix(tint.rgb * (0.7 * daylight(normal, 1.0) + 0.25), vec3(1.0), 0.3 * edge);
  gl_FragColor = vec4(mix(lit, chilled(lit), 0.25), 1.0);`,
  ON_TOP,
);

export const CLEAR_BOX = shapeMaterial(
  /* glsl */ `${BOX_EDGE}
  gl_FragColor = vec4(mix(tint.rgb, vec3(1.0), 0.25 * edge), max(gl_FrontFacing ? 0.2 : 0.08, 0.8 * edge));`,
  CLEAR,
);

/** A film that thickens toward its rim. From inside no rim shows, so it also has the lines of a globe. */
export const GLOBE = shapeMaterial(
  /* glsl */ `
  vec2 cell = vec2(atan(abs(normal.z), normal.x), asin(normal.y)) * 12.0 / radians(180.0);
  vec2 away = abs(fract(cell) - 0.5) / max(fwidth(cell), 1e-5);
  float line = clamp(1.3 - min(away.x, away.y), 0.0, 1.0) * (1.0 - smoothstep(0.95, 1.0, abs(normal.y)));
  float film = 0.13 + 0.55 * rim * rim * rim + (gl_FrontFacing ? 0.12 : 0.25) * line;
  gl_FragColor = vec4(mix(tint.rgb, vec3(1.0), 0.5 * max(line, rim * rim)), film * tint.a);`,
  CLEAR,
);

export const SOFT_DISC = shapeMaterial(
  "gl_FragColor = vec4(tint.rgb, tint.a * (1.0 - smoothstep(0.0, 1.0, length(local))));",
  CLEAR,
);

export const FLAT = shapeMaterial("gl_FragColor = tint;", CLEAR);
