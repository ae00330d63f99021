// Health, cooldowns and the step's buttons. On a touch screen they are also the controls.
import {ICE, arrowColor, healthColor, playerColor} from "../draw/palette";
import {type Figure, type Frame, hasBit} from "../frame";
import {keyName} from "../input/bindings";
import type {Action} from "../input/intent";
import type {Pilot} from "../pilot";
import {byId, list, make, paint, setText} from "./dom";

function showHealth(frame: Frame, own: Figure): void {
  const share = own.health / frame.fullHealth;
  setText(paint(byId("own-name"), playerColor(own)), own.name);
  setText(byId("own-health"), String(own.health));
  paint(byId("health-bar"), healthColor(share), share);
}

function showSlots({client}: Frame, own: Figure, pilot: Pilot): void {
  const slots = [
    ...client
      .arrowKinds()
      .map((kind, i) => ({
        ...kind,
        action: `arrow ${i}` as Action,
        color: arrowColor(i),
        isAllowed: hasBit(own.allowedArrows, i),
      })),
    ...client
      .skills()
      .map((skill, i) => ({
        ...skill,
        action: `skill ${i}` as Action,
        color: ICE,
        isAllowed: hasBit(own.allowedSkills, i),
      })),
  ];
  const create = () => make("div", "panel slot", make("kbd", ""), make("span", ""), make("b", ""), make("i", "bar"));
  list(byId("slots"), slots, create, (element, slot, [key, wait, name]) => {
    const seconds = slot.secondsUntilReady;
    paint(element, slot.color, seconds > 0 ? 1 - seconds / Math.max(slot.cooldownSeconds, seconds) : 1);
    element.dataset.action = slot.action;
    element.classList.toggle("chosen", slot.action === `arrow ${pilot.arrowKind}`);
    element.classList.toggle("waiting", seconds > 0);
    element.classList.toggle("barred", !slot.isAllowed);
    setText(key, keyName(pilot.bindings, slot.action));
    setText(wait, seconds > 0 ? seconds.toFixed(1) : "");
    setText(name, slot.name);
  });
}

function showButtons({client}: Frame, pilot: Pilot): void {
  const buttons = client.buttonNames().flatMap((name, i) => (name ? [{name, action: `button ${i}` as Action}] : []));
  const create = () => make("div", "panel", make("span", ""), make("kbd", ""));
  list(byId("buttons"), buttons, create, (element, button, [name, key]) => {
    element.dataset.action = button.action;
    element.classList.toggle("held", pilot.intent.holds(button.action));
    setText(name, button.name);
    setText(key, keyName(pilot.bindings, button.action));
  });
}

export function showAbilities(frame: Frame, own: Figure, pilot: Pilot): void {
  showHealth(frame, own);
  showSlots(frame, own, pilot);
  showButtons(frame, pilot);
}
