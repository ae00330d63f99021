// The desktop viewer's keys, by physical position. Ctrl and Alt are left to the browser: Ctrl+W would close the tab.
import type {Action} from "./intent";

const letters = (keys: string) => [...keys].map((letter) => `Key${letter}`);
const SKILLS = letters("QERFGZXC");
const BUTTONS = [["KeyF"], ["KeyC"], ["Mouse2", "KeyT"], ["KeyG", "KeyB"], ["KeyX", "Mouse1"], ["KeyZ", "Backquote"]];
BUTTONS.push(...letters("YUIOPJKLNM").map((key) => [key]));

const FIXED: [string, Action][] = [
  ["KeyW", "forward"],
  ["KeyS", "back"],
  ["KeyA", "left"],
  ["KeyD", "right"],
  ["ArrowUp", "forward"],
  ["ArrowDown", "back"],
  ["ArrowLeft", "left"],
  ["ArrowRight", "right"],
  ["ShiftLeft", "run"],
  ["ShiftRight", "run"],
  ["Space", "jump"],
  ["Mouse0", "fire"],
  ["KeyV", "camera"],
  ["Tab", "scores"],
  ["Enter", "chat"],
  ["NumpadEnter", "chat"],
];
const NAMES: Record<string, string> = {Mouse1: "Middle button", Mouse2: "Right button", Backquote: "`"};

/** A key that casts a skill presses no button, so the first two buttons have a spare key each. */
export function bindings(skillCount: number): Map<string, Action> {
  return new Map<string, Action>([
    ...FIXED,
    ...[0, 1, 2, 3, 4, 5, 6, 7].map((index): [string, Action] => [`Digit${index + 1}`, `arrow ${index}`]),
    ...BUTTONS.flatMap((keys, index) => keys.map((key): [string, Action] => [key, `button ${index}`])),
    ["Comma", "button 0"],
    ["Period", "button 1"],
    ...SKILLS.slice(0, skillCount).map((key, index): [string, Action] => [key, `skill ${index}`]),
  ]);
}

export function keyName(bound: Map<string, Action>, action: Action): string {
  const code = [...bound].find(([, each]) => each === action)?.[0] ?? "";
  return NAMES[code] ?? code.replace(/^(Key|Digit)/, "");
}
