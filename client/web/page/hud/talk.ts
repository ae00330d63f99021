// The chat, and the feed of who joined, left or died.
import {type Client, NOBODY} from "zeno-client";
import {AMBER, WHITE, playerColor} from "../draw/palette";
import {bold, byId} from "./dom";
import {Lines} from "./lines";
import {notify} from "./notice";

const form = byId("chat-form");
const input = byId<HTMLInputElement>("chat-input");

function setOpen(isOpen: boolean): void {
  form.hidden = !isOpen;
  input.value = "";
  if (isOpen) input.focus();
  else input.blur();
}

export function openChat(client: Client): void {
  if (client.maySay()) setOpen(true);
  else notify("This game has no chat.");
}

export function listenToTalk(client: Client, signal: AbortSignal): void {
  const chat = new Lines(byId("chat-lines"), 6, 14);
  const feed = new Lines(byId("feed"), 6, 7);
  function named(name: string, id: number): HTMLElement {
    const player = [client.self()?.player, ...client.others()].find((each) => each?.id === id);
    return bold(name, player ? playerColor(player) : WHITE);
  }

  client.on("chat", ({player, name, text}) =>
    player === NOBODY && !name ? chat.add(bold(text, AMBER)) : chat.add(named(name, player), `: ${text}`),
  );
  client.on("join", ({player, name}) => feed.add(named(name, player), " joined"));
  client.on("leave", ({player, name}) => feed.add(named(name, player), " left"));
  client.on("death", ({player, name, other, otherName}) => {
    if (other === NOBODY || other === player) feed.add(named(name, player), " died");
    else feed.add(named(otherName, other), " eliminated ", named(name, player));
  });

  function send(event: Event): void {
    event.preventDefault();
    if (input.value.trim() === "" || client.say(input.value)) setOpen(false);
    else notify("That line was not sent. It may be too long.");
  }
  form.addEventListener("submit", send, {signal});
  input.addEventListener("keydown", ({key}) => key === "Escape" && setOpen(false), {signal});
  input.addEventListener("blur", () => (form.hidden = true), {signal});
  // A phone opens its keyboard only for a finished tap.
  byId("open-chat").addEventListener("click", () => openChat(client), {signal});
}
