// Finding, making and filling elements. Text is only ever set as text.

/**
 * @template {HTMLElement} T
 * @param {string} id @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new TypeError(`the page has no ${type.name} #${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} [properties] @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Text that is the same is left alone, so that it stays selected. @param {Element} target @param {string} text */
function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** @param {string} id @param {string} text */
function show(id, text) {
  setText(element(id, HTMLElement), text);
}

/** @param {string} id @returns {string} */
function typedIn(id) {
  return element(id, HTMLInputElement).value.trim();
}

/** @param {HTMLElement} parent @param {string[]} texts one for each of its first children */
function fillChildren(parent, texts) {
  texts.forEach((text, index) => setText(parent.children[index], text));
}

/** @param {number} columns @returns {HTMLTableRowElement} */
function makeRow(columns) {
  return make("tr", {}, ...Array.from({length: columns}, () => make("td")));
}

/** @param {string} id of a description list @param {Record<string, string | number | undefined>} facts */
function showFacts(id, facts) {
  const list = element(id, HTMLDListElement);
  Object.entries(facts).forEach(([term, value], index) => {
    const pair = list.children.item(index) ?? list.appendChild(make("div", {}, make("dt", {}, term), make("dd")));
    setText(pair.children[1], String(value ?? "–"));
  });
}

/**
 * Clears a canvas, at the screen's resolution, for drawing in CSS pixels.
 * @param {HTMLCanvasElement} canvas
 * @returns {CanvasRenderingContext2D}
 */
function freshContext(canvas) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.scale(devicePixelRatio, devicePixelRatio);
  context.font = "11px system-ui, sans-serif";
  return context;
}
