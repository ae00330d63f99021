// structs.js COMPILER HEADERS_HASH OUTPUT: writes the TypeScript that reads the library's structs, from the layouts that
// the compiler gives them. The type checker then holds the package's own types to exactly their members.
import {execFileSync} from "node:child_process";
import {writeFileSync} from "node:fs";

const [compiler, headersHash, output] = process.argv.slice(2);

/** Each struct's name in the script, and its public type if it has one. @type {Record<string, string[]>} */
const structs = {
  zeno_xyz: ["vec3", "Vec3"],
  zeno_vec3: ["entityVec3", "Vec3"],
  zeno_entity: ["entity", "Entity"],
  zeno_client_status: ["status", "Status"],
  zeno_client_ability: ["ability", "Ability"],
  zeno_client_flight: ["flight", "Flight"],
  zeno_client_player: ["player", "Player"],
  zeno_client_self: ["self", "Self"],
  zeno_client_player_details: ["playerDetails", "PlayerDetails"],
  zeno_client_effect: ["effect", "Effect"],
  zeno_client_arrow: ["arrow", "Arrow"],
  zeno_client_event: ["event"],
  zeno_client_full_event: ["fullEvent"],
  zeno_game_event: ["gameEvent", "GameEvent"],
  zeno_client_map: ["mesh"],
  zeno_client_marker: ["marker"],
  zeno_client_property: ["property"],
  zeno_client_message: ["message"],
  zeno_client_score: ["score", "Score"],
  zeno_client_scores: ["scores"],
  zeno_client_rule: ["rule", "Rule"],
  zeno_client_statistics: ["statistics", "Statistics"],
};

/** Each enum's list in the script, the prefix of its members, and its public type. @type {Record<string, string[]>} */
const enums = {
  zeno_client_state: ["states", "ZENO_CLIENT_", "State"],
  zeno_client_end: ["ends", "ZENO_CLIENT_END_", "End"],
  zeno_client_event_type: ["eventTypes", "ZENO_CLIENT_EVENT_", "WorldEventType"],
  zeno_game_event_type: ["gameEventTypes", "ZENO_GAME_EVENT_", "GameEventType"],
  zeno_entity_shape: ["shapes", "ZENO_SHAPE_", "Shape"],
  zeno_correction_cause: ["correctionCauses", "ZENO_CORRECTION_", "CorrectionCause"],
  zeno_channels_state: ["channelsStates", "ZENO_CHANNELS_"],
};

/** @type {Record<string, [number, (at: string) => string]>} */
const numbers = {
  uint8_t: [1, (at) => `view.getUint8(${at})`],
  int32_t: [4, (at) => `view.getInt32(${at}, true)`],
  uint32_t: [4, (at) => `view.getUint32(${at}, true)`],
  float: [4, (at) => `view.getFloat32(${at}, true)`],
  double: [8, (at) => `view.getFloat64(${at}, true)`],
  int64_t: [8, (at) => `view.getUint32(${at}, true) + view.getInt32(${at} + 4, true) * 2 ** 32`],
  uint64_t: [8, (at) => `view.getUint32(${at}, true) + view.getUint32(${at} + 4, true) * 2 ** 32`],
};

/** @param {string[]} flags */
function compile(...flags) {
  const folders = ["client/include", "shared/include", "shared", "protocol"].map((folder) => `-I../../${folder}`);
  const input = '#include <zeno/client.h>\n#include "transport/browser/channels.h"\n';
  return execFileSync(compiler, [...folders, ...flags, "-xc", "-"], {input, encoding: "utf8"});
}

const layouts = compile("-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete");
const source = compile("-E", "-dD");

/** @param {string} text @param {string} pattern */
function find(text, pattern) {
  const match = new RegExp(pattern, "s").exec(text);
  if (!match) throw new Error(`the headers have nothing like ${pattern}`);
  return match;
}

/** @param {string} name */
function layoutOf(name) {
  const [, body, size] = find(layouts, `\\| struct ${name}\n(.*?)\\[sizeof=(\\d+)`);
  const members = [...body.matchAll(/(\d+) \| {3}(\S.*) (\w+)$/gm)].map(([, offset, type, member]) => ({
    at: `at + ${offset}`,
    type: type.replace("struct ", ""),
    name: member.replace(/_(.)/g, (_, letter) => letter.toUpperCase()),
  }));
  return {members, size: Number(size)};
}

/** @param {string} name */
function membersOfEnum(name) {
  const [, body] = find(source, `enum ${name} \\{([^=}]*)\\}`);
  const members = (body.match(/\w+/g) ?? []).filter((member) => !member.endsWith("_COUNT"));
  return members.map((member) => member.replace(enums[name][1], "").toLowerCase());
}

/**
 * The code for a value of a C type: an empty one, and a statement that reads it into `target`.
 * @param {string} type @param {string} target @param {string} at
 * @returns {{empty: string, read: string}}
 */
function codeOf(type, target, at) {
  const set = (/** @type {string} */ empty, /** @type {string} */ value) => ({empty, read: `${target} = ${value};`});
  const [, element, count] = /^(\w+)\[(\d+)\]$/.exec(type) ?? [];
  const word = numbers.uint32_t[1](at);
  if (type in numbers) return set("0", numbers[type][1](at));
  if (type in enums) return set(`${enums[type][0]}[0]`, `${enums[type][0]}[${word}]`);
  if (type in structs) return {empty: `${structs[type][0]}.create()`, read: `${structs[type][0]}.read(memory, ${at}, ${target});`};
  if (type === "_Bool") return set("false", `view.getUint8(${at}) !== 0`);
  if (type === "const char *") return set('""', `memory.text(${word}, ${target})`);
  if (element === "char") return set('""', `memory.text(${at}, ${target})`);
  if (type === "size_t" || type.endsWith("*")) return set("0", word);
  if (target === "into.corrections") {
    const causes = membersOfEnum("zeno_correction_cause");
    const reads = causes.map((cause, i) => codeOf(element, `${target}.${cause}`, `${at} + ${i * numbers[element][0]}`).read);
    return {empty: `{${causes.map((cause) => `${cause}: 0`).join(", ")}}`, read: reads.join(" ")};
  }
  if (!element) throw new Error(`${target} has the type ${type}, which this cannot read`);
  const stride = element in numbers ? numbers[element][0] : layoutOf(element).size;
  const {empty, read} = codeOf(element, `${target}[i]`, `${at} + i * ${stride}`);
  return {empty: `Array.from({length: ${count}}, () => ${empty})`, read: `for (let i = 0; i < ${count}; i++) ${read}`};
}

/** @param {string} name */
function writeStruct(name) {
  const [variable, type] = structs[name];
  const {members, size} = layoutOf(name);
  const isSized = members[0].name === "size" && name !== "zeno_client_message";
  const codes = members.slice(isSized ? 1 : 0).map((member) => ({...member, ...codeOf(member.type, `into.${member.name}`, member.at)}));
  return `export const ${variable}${type ? `: Struct<Public.${type}>` : ""} = struct${type ? `<Public.${type}>` : ""}(${size}, ${isSized},
  () => ({${codes.map((code) => `${code.name}: ${code.empty}`).join(", ")}}),
  (memory, at, into) => {
    const view = memory.view;
    ${codes.map((code) => code.read).join("\n    ")}
    return into;
  });`;
}

/** @param {string} name */
function writeEnum(name) {
  const [variable, , type] = enums[name];
  return `export const ${variable}${type ? `: readonly Public.${type}[]` : ""} = ${JSON.stringify(membersOfEnum(name))} as const;`;
}

writeFileSync(output, `// Written by tools/structs.js from the C headers.
import type * as Public from "./index.js";
import type {Struct} from "./memory.js";

function struct<Value>(size: number, isSized: boolean, create: () => Value, read: Struct<Value>["read"]): Struct<Value> {
  return {size, isSized, create, read};
}

export const headersHash = "${headersHash}";
export const ice = {
  ufrag: ${find(source, 'ZENO_ICE_UFRAG (".*?")')[1]},
  password: ${find(source, 'ZENO_ICE_PASSWORD (".*?")')[1]},
  sctpPort: ${find(source, "ZENO_SCTP_PORT = (\\d+)")[1]},
};
${Object.keys(enums).map(writeEnum).join("\n")}

${Object.keys(structs).map(writeStruct).join("\n\n")}
`);
