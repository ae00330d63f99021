import {byId, setText} from "./dom";

const NOTICE_MS = 2500;
let timer: ReturnType<typeof setTimeout> | undefined;

/** Says for a moment why something did not happen. */
export function notify(text: string): void {
  setText(byId("notice"), text);
  clearTimeout(timer);
  timer = setTimeout(() => setText(byId("notice"), ""), NOTICE_MS);
}
