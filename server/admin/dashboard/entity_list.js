// The world's entities.

const entityList = new SteadyList("entities", (/** @type {Entity} */ {id}) => String(id), () => {
  const row = makeRow(5);
  return {
    row,
    update: ({id, kind, name, label, position, disabled}) =>
      fillChildren(row, [String(id), String(kind), disabled ? `${name} (disabled)` : name, label, positionText(position)]),
  };
});

panels.push({
  async refresh() {
    /** @type {{entities: Entity[]}} */
    const {entities} = await read("entities");
    entityList.show(entities);
    show("entity-count", String(entities.length));
  },
  forget: () => entityList.clear(),
});
