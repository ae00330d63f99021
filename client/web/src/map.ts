// Copies the map out of the module, so that the game may keep it.
import type {Native} from "./native.js";
import * as structs from "./structs.js";
import type {GameMap, Marker, Mesh} from "./types.js";

function takeMesh(native: Native): Mesh {
  const {vertices, vertexCount, indices, triangleCount} = native.read(structs.mesh);
  const {buffer} = native.memory.bytes;
  return {
    vertices: new Float32Array(buffer, vertices, 3 * vertexCount).slice(),
    indices: new Uint32Array(buffer, indices, 3 * triangleCount).slice(),
  };
}

function takeMarker(native: Native, client: number, index: number): Marker {
  const {name, position, yawDegrees} = native.read(structs.marker);
  const properties: Marker["properties"] = new Map();
  for (let i = 0; native.exports.zeno_client_get_property(client, index, i, native.out(structs.property)); i++) {
    const {key, text, isNumber, number} = native.read(structs.property);
    properties.set(key, isNumber ? number : text);
  }
  return {name, position, yawDegrees, properties};
}

export function readMap(native: Native, client: number): GameMap {
  native.exports.zeno_client_get_map(native.out(structs.mesh), client);
  const map: GameMap = {...takeMesh(native), parts: [], markers: []};
  while (native.exports.zeno_client_get_part(client, map.parts.length, native.out(structs.mesh)))
    map.parts.push(takeMesh(native));
  while (native.exports.zeno_client_get_marker(client, map.markers.length, native.out(structs.marker)))
    map.markers.push(takeMarker(native, client, map.markers.length));
  return map;
}
