// The world's entities.

const entityList = new SteadyList("entities", (/** @type {Entity} */ {id}) => String(id), () => {
  const row = makeRow(5);
  return {
    row,
    update: ({id, kind, name, label, position}) =>
      fillChildren(row, [String(id), String(kind), name, label, positionText(position)]),
  };
});

panels.push({
  async refresh() {
    /** @type {{total: number, entities: Entity[]}} */
    const {total, entities} = await read("entities");
    entityList.show(entities);
    show("entity-count", entities.length < total ? `the first ${entities.length} of ${total}` : String(total));
  },
  forget: () => entityList.clear(),
});
