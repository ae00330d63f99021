// The files in this folder are joined into one script, in the order that ../CMakeLists.txt gives.
// This one describes the API's replies.

/**
 * @typedef {{name: string, version: string, started: unknown, tick_rate: number, late_ticks: number,
 *            uptime_seconds: number, time_scale: number, base_time_scale: number, status_text: string,
 *            draining: boolean, stops_when_drained: boolean, admission: string, server_key: string,
 *            max_players: number, players: {total: number, bot: number}, bytes_sent: number, bytes_received: number,
 *            map: {name: string, path: string, hash: string}, map_loading: boolean, step?: {name: string}}} Status
 * @typedef {{id: number, generation: number, name: string}} Person
 * @typedef {Person & {state: string, score?: number, deaths?: number, health?: number, alive?: boolean, team?: number,
 *            position?: number[], vars?: number[], round_trip_ms?: number, seconds?: number, address?: string,
 *            identity?: string}} Player
 * @typedef {{id: number, name?: string, address?: string, identity?: string, reason: string, created_at: number,
 *            expires_at?: number}} Ban
 * @typedef {{path: string, name: string, current: boolean}} ListedMap
 * @typedef {{id: number, kind: number, name: string, label: string, position: number[],
 *            disabled: boolean}} Entity
 * @typedef {{number: number, time: number, kind: string, text: string}} LogEntry
 * @typedef {{type?: string | string[], enum?: string[], minimum?: number, maximum?: number, default?: unknown,
 *            description?: string, properties?: Record<string, Schema>,
 *            patternProperties?: Record<string, Schema>}} Schema
 * @typedef {{ticks: number, slowest_us: number, mean_us: Record<string, number>}} Span
 * @typedef {{hash: string, least: number[], most: number[], cell: number, columns: number, rows: number,
 *            heights: string}} Picture
 * @typedef {{color: number, outline: [number, number][]}} Mover
 * @typedef {{color: number, center: [number, number], radius: number, seconds_until_start: number}} Bubble
 * @typedef {{players: number[][], arrows: number[][], movers: Mover[], bubbles: Bubble[]}} Positions
 */
