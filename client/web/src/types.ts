// What a game reads. Each type has the members of its struct in zeno/client.h, which says more about them.
// Metres, seconds and degrees. Y is up and the axes are right-handed. A yaw of 0 looks along -z, and 90 along -x.

/** In place of a player's id, or of a marker's index: none. */
export const NOBODY = 0xffffffff;

export interface Vec3 {
  x: number;
  y: number;
  z: number;
}

export type State = "connecting" | "downloading" | "playing" | "reconnecting" | "ended";
export type End =
  | "none" | "left" | "bad_options" | "unreachable" | "refused" | "server_stopped" | "dropped" | "lost" | "broken_server";

export interface Status {
  state: State;
  end: End;
  /** Why it ended, for a person to read. */
  reason: string;
  serverName: string;
  tickRate: number;
  mapBytes: number;
  mapBytesReceived: number;
  /** Rises each time that a map has been loaded. */
  mapSerial: number;
  mayTune: boolean;
}

export interface Player {
  id: number;
  /** Tells apart the players who have had this id. */
  generation: number;
  name: string;
  /** Where to draw the lowest point of their capsule now. */
  position: Vec3;
  velocity: Vec3;
  drawnTick: number;
  yawDegrees: number;
  pitchDegrees: number;
  health: number;
  score: number;
  team: number;
  fields: number[];
  alive: boolean;
  moving: boolean;
  grounded: boolean;
  outOfControl: boolean;
}

/** What only the local player knows of itself, as predicted for `tick`. */
export interface Self {
  player: Player;
  tick: number;
  /** With no smoothing. */
  exactPosition: Vec3;
  serverPosition: Vec3;
  timeScale: number;
  worldTimeScale: number;
  running: boolean;
  jumping: boolean;
  onSteepSlope: boolean;
  groundNormal: Vec3;
}

export interface PlayerDetails {
  radius: number;
  height: number;
  /** The step's. `knownVars` has a bit for each that this client knows. */
  vars: number[];
  knownVars: number;
  allowedArrows: number;
  allowedSkills: number;
  /** The mover that they stand on or have jumped from, or 0. */
  mount: number;
}

/** An arrow kind or a skill. */
export interface Ability {
  name: string;
  cooldownSeconds: number;
  secondsUntilReady: number;
}

export interface Flight {
  curve: Vec3[];
  /** Below 1 if something is in the way. */
  endT: number;
  /** The kind needs a target player. */
  homing: boolean;
}

export interface Arrow {
  /** Stays the same when the server confirms a predicted arrow. */
  id: number;
  owner: number;
  kind: number;
  position: Vec3;
  direction: Vec3;
  t: number;
  drawnTick: number;
  curve: Vec3[];
  confirmed: boolean;
}

/** A time effect that holds everywhere, running or winding up. Bubbles are entities. */
export interface Effect {
  skill: number;
  caster: number;
  casterExempt: boolean;
  timeScale: number;
  secondsUntilStart: number;
  secondsUntilEnd: number;
}

export type Shape = "sphere" | "box" | "part";

/** See zeno/entity.h. */
export interface Entity {
  id: number;
  kind: number;
  shape: Shape;
  /** The whole width, height and depth. A sphere's diameter is `x`. */
  extent: Vec3;
  position: Vec3;
  yawDegrees: number;
  carrier: number;
  offset: Vec3;
  vector: Vec3;
  fields: number[];
  predicted: boolean;
  seenByAll: boolean;
  disabled: boolean;
  marker: number;
  /** 0xRRGGBB. */
  color: number;
  name: string;
  label: string;
  /** It is a mover. */
  solid: boolean;
  hasPath: boolean;
  /** For the shape "part", the index in the map's `parts`. */
  part: number;
  openToTeams: number;
  bubble: boolean;
  casterExempt: boolean;
  caster: number;
  timeScale: number;
  secondsUntilStart: number;
  secondsUntilEnd: number;
}

export interface Score {
  id: number;
  name: string;
  score: number;
  deaths: number;
  team: number;
}

export interface Scores {
  /** In the whole match. */
  playerCount: number;
  /** The best first. */
  rows: Score[];
}

export interface Rule {
  value: number;
  least: number;
  most: number;
  isWhole: boolean;
}

export type CorrectionCause =
  | "late_input" | "knockback" | "contact" | "time_scale" | "respawn" | "rules" | "resync" | "unexplained";

/** Counters run from connecting. Bytes are those of messages, without WebRTC's own. */
export interface Statistics {
  snapshots: number;
  snapshotsLost: number;
  strainedSnapshots: number;
  predictedTicks: number;
  corrections: Record<CorrectionCause, number>;
  bytesReceived: number;
  bytesSent: number;
  resumes: number;
  secondsPlaying: number;
  roundTripMs: number;
  roundTripSamples: number;
  latestRoundTripMs: number;
  inputBufferTicks: number;
  interpolationDelayMs: number;
  visiblePlayers: number;
  nearUpdates: number;
  farUpdates: number;
  nearSeconds: number;
  farSeconds: number;
}

export interface Mesh {
  /** The x, y and z of each. */
  vertices: Float32Array;
  /** Three vertices for each triangle, which is solid from both sides. */
  indices: Uint32Array;
}

export interface Marker {
  name: string;
  position: Vec3;
  yawDegrees: number;
  properties: Map<string, string | number>;
}

export interface GameMap extends Mesh {
  /** The meshes of movers, each in its own frame. */
  parts: Mesh[];
  markers: Marker[];
}

/** These hold until they are set again. */
export interface Controls {
  /** The wished direction in the world's axes, at most 1 long. */
  moveX: number;
  moveZ: number;
  yawDegrees: number;
  pitchDegrees: number;
  run: boolean;
  /** A bit for each of the 16 buttons that is held. */
  buttons: number;
}

/** Makes the connection worse on purpose. Only unreliable messages are lost. */
export interface Conditions {
  /** Added to the round trip. */
  latencyMs?: number;
  jitterMs?: number;
  /** Each way. */
  lossPercent?: number;
}
