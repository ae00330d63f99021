// All text reaches the page as text nodes, so that nothing a player writes is ever read as markup.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function make(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/** Leaves the layout alone when nothing has changed. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function paint(element: HTMLElement, color: number, share = 1): HTMLElement {
  element.style.setProperty("--color", `#${color.toString(16).padStart(6, "0")}`);
  element.style.setProperty("--share", share.toFixed(3));
  return element;
}

export const bold = (text: string, color: number) => paint(make("b", "", text), color);

/** Gives `parent` one child for each item. Children are reused, so a finger that holds one keeps it. */
export function list<T>(
  parent: HTMLElement,
  items: T[],
  create: () => HTMLElement,
  fill: (element: HTMLElement, item: T, parts: HTMLElement[]) => void,
): void {
  while (parent.children.length > items.length) parent.lastElementChild?.remove();
  items.forEach((item, index) => {
    const element = (parent.children[index] ?? parent.appendChild(create())) as HTMLElement;
    fill(element, item, [...element.children] as HTMLElement[]);
  });
}
