export type {Client} from "./client.js";
export {type Reason, ZenoError} from "./errors.js";
export type {Events, GameEvent, GameEventType, WorldEvent, WorldEventType} from "./events.js";
export {type Link, parseLink} from "./link.js";
export {correctionCauses} from "./structs.js";
export * from "./types.js";
export {type ConnectOptions, type LoadOptions, loadZeno, type Zeno} from "./zeno.js";
