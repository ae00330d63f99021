/**
 * A list whose rows do not move under the pointer or take the focus with them. New rows go last. The row of an item
 * that is gone stays, marked, for as long as the pointer is over the list or the focus is in that row.
 * @template Item
 */
class SteadyList {
  /** @type {Map<string, {row: HTMLElement, update: (item: Item) => void}>} */
  entries = new Map();

  /**
   * @param {string} id @param {(item: Item) => string} keyOf
   * @param {(item: Item) => {row: HTMLElement, update: (item: Item) => void}} makeEntry
   */
  constructor(id, keyOf, makeEntry) {
    this.parent = element(id, HTMLElement);
    this.keyOf = keyOf;
    this.makeEntry = makeEntry;
  }

  /** @param {Item[]} items */
  show(items) {
    const current = new Map(items.map((item) => [this.keyOf(item), item]));
    // A touch screen leaves :hover on whatever was touched last.
    const isPointedAt = matchMedia("(hover: hover)").matches && this.parent.matches(":hover");
    for (const [key, {row}] of this.entries) {
      row.classList.toggle("gone", !current.has(key));
      if (current.has(key) || isPointedAt || row.contains(document.activeElement)) continue;
      row.remove();
      this.entries.delete(key);
    }
    for (const [key, item] of current) {
      const entry = this.entries.get(key) ?? this.makeEntry(item);
      if (!this.entries.has(key)) this.parent.append(entry.row);
      this.entries.set(key, entry);
      entry.update(item);
    }
  }

  clear() {
    this.entries.clear();
    this.parent.replaceChildren();
  }
}
