import {make} from "./dom";

/** Lines that go away after a while, as in the chat and the feed. */
export class Lines {
  constructor(
    private readonly parent: HTMLElement,
    private readonly most: number,
    private readonly seconds: number,
  ) {
    parent.replaceChildren();
  }

  add(...parts: (Node | string)[]): void {
    const line = this.parent.appendChild(make("p", "panel", ...parts));
    if (this.parent.children.length > this.most) this.parent.firstElementChild?.remove();
    setTimeout(() => (line.hidden = true), 1000 * this.seconds);
  }
}
