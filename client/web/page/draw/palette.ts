// The colours of the desktop viewer, as 0xRRGGBB.
export const WHITE = 0xf4f7fb;
export const SLATE = 0x39445a;
export const INK = 0x0d121d;
export const ICE = 0x8edcff;
export const GREEN = 0x5fdd8b;
export const AMBER = 0xffc247;
export const RED = 0xff5c5c;

const PLAYERS = [0xff6b57, 0x4d9bff, 0x4fd98a, 0xffc53d, 0xb583ff, 0x2fd5d0, 0xff9a3d, 0xb9de4b, 0xff7bc4, 0xe8ecf4];
const ARROWS = [AMBER, 0xff73d0, GREEN, 0xb48cff, RED, 0x5c9dff];

/** A player with no team has a colour of their own. */
export function playerColor({id, team}: {id: number; team: number}): number {
  return PLAYERS[(team > 0 ? team - 1 : id) % PLAYERS.length];
}

export const arrowColor = (kind: number) => ARROWS[kind % ARROWS.length];
export const healthColor = (share: number) => (share > 0.6 ? GREEN : share > 0.3 ? AMBER : RED);
export const channels = (color: number) => [(color >> 16) / 255, ((color >> 8) & 255) / 255, (color & 255) / 255];

export function mixed(from: number, to: number, share: number): number {
  const channel = (shift: number) => ((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share;
  return (channel(16) << 16) | (channel(8) << 8) | channel(0);
}
