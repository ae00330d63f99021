// Fingers. One on the stick moves, one on an element with a `data-action` holds that action, and any other looks around.
import {byId} from "../hud/dom";
import type {Action, Intent} from "./intent";

const DEGREES_PER_PIXEL = 0.3;
const STICK_PIXELS = 50;

export function listenToTouch(intent: Intent, signal: AbortSignal): void {
  const stick = byId("stick");
  const fingers = new Map<number, {x: number; y: number; moves: boolean}>();

  function pushStick(right: number, down: number): void {
    const reach = Math.max(Math.hypot(right, down), STICK_PIXELS);
    const knob = stick.firstElementChild as HTMLElement;
    knob.style.translate = `${(right / reach) * STICK_PIXELS}px ${(down / reach) * STICK_PIXELS}px`;
    intent.push(right / reach, -down / reach);
  }

  function press(event: PointerEvent): void {
    if (event.pointerType === "mouse" || event.target instanceof HTMLInputElement) return;
    event.preventDefault(); // or the mouse events that follow a tap would close the line of chat
    const action = (event.target as Element).closest<HTMLElement>("[data-action]")?.dataset.action as
      Action | undefined;
    const {x, y, width} = stick.getBoundingClientRect();
    const moves = !action && Math.hypot(event.clientX - x - width / 2, event.clientY - y - width / 2) < width;
    fingers.set(event.pointerId, {x: event.clientX, y: event.clientY, moves});
    if (action) intent.press(`finger ${event.pointerId}`, action);
  }

  function drag(event: PointerEvent): void {
    const finger = fingers.get(event.pointerId);
    if (!finger) return;
    const [right, down] = [event.clientX - finger.x, event.clientY - finger.y];
    if (finger.moves) return pushStick(right, down);
    intent.turn(right * DEGREES_PER_PIXEL, down * DEGREES_PER_PIXEL);
    Object.assign(finger, {x: event.clientX, y: event.clientY});
  }

  function lift(event: PointerEvent): void {
    if (fingers.get(event.pointerId)?.moves) pushStick(0, 0);
    fingers.delete(event.pointerId);
    intent.release(`finger ${event.pointerId}`);
  }

  addEventListener("pointerdown", press, {signal});
  addEventListener("pointermove", drag, {signal});
  addEventListener("pointerup", lift, {signal});
  addEventListener("pointercancel", lift, {signal});
}
