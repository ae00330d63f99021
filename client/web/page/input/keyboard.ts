// Keys and the mouse.
import {byId} from "../hud/dom";
import type {Action, Intent} from "./intent";

const DEGREES_PER_PIXEL = 0.11;

export function listenToKeyboard(
  intent: Intent,
  actionOf: (code: string) => Action | undefined,
  signal: AbortSignal,
): void {
  const view = byId("view");
  const hasMouse = () => document.pointerLockElement === view;
  const on = <K extends keyof DocumentEventMap>(type: K, listener: (event: DocumentEventMap[K]) => void) =>
    document.addEventListener(type, listener, {signal});

  on("keydown", (event) => {
    const action = actionOf(event.code);
    if (!action || event.target instanceof HTMLInputElement || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (!event.repeat) intent.press(event.code, action);
  });
  on("keyup", (event) => intent.release(event.code));
  on("mousedown", (event) => {
    const action = actionOf(`Mouse${event.button}`);
    if (!hasMouse()) return;
    event.preventDefault(); // or a click would close the line of chat
    if (action) intent.press(`Mouse${event.button}`, action);
  });
  on("mouseup", (event) => intent.release(`Mouse${event.button}`));
  on("mousemove", (event) => {
    if (hasMouse()) intent.turn(event.movementX * DEGREES_PER_PIXEL, event.movementY * DEGREES_PER_PIXEL);
  });
  on("wheel", (event) => {
    if (!hasMouse() || event.deltaY === 0) return;
    intent.press("wheel", event.deltaY > 0 ? "next arrow" : "previous arrow");
    intent.release("wheel");
  });
  on("pointerdown", (event) => {
    // A browser refuses for a moment after Escape. The hint then stays up, and asks for another click.
    if (event.pointerType === "mouse" && event.target === view && !hasMouse())
      void view.requestPointerLock()?.catch(() => {});
  });
  on("contextmenu", (event) => {
    if (!(event.target instanceof HTMLInputElement)) event.preventDefault();
  });

  // The release of a key goes to whichever window has the focus.
  addEventListener("blur", () => intent.releaseAll(), {signal});
  on("visibilitychange", () => intent.releaseAll());
}
