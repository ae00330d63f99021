// The rules, as one form for each group of them. Every field, range and help text comes from the server's schema.

/** @typedef {{path: string[], schema: Schema, values: Record<string, any>, isRemovable: boolean}} RuleGroup */

const kindSetChoice = element("kind-set", HTMLSelectElement);
/** The schema is read again when the names in the rules change. @type {{schema: Schema, names: string} | undefined} */
let knownSchema;

/** @param {Schema} schema @param {Record<string, any>} values @param {string[]} path @returns {RuleGroup[]} */
function groupsOf(schema, values, path) {
  return Object.entries(values).flatMap(([key, inner]) => {
    const own = schema.properties?.[key] ?? Object.values(schema.patternProperties ?? {})[0];
    if (!own || !inner || typeof inner !== "object") return [];
    const holdsRules = Object.values(inner).some((value) => typeof value !== "object");
    if (!holdsRules) return groupsOf(own, inner, [...path, key]);
    return [{path: [...path, key], schema: own, values: inner, isRemovable: [own.type].flat().includes("null")}];
  });
}

/** @param {string[]} path @param {object | null} value @returns {Promise<any>} what is then at that path */
async function patchRules(path, value) {
  const rules = await change("PATCH", "rules", path.reduceRight((inner, key) => ({[key]: inner}), value) ?? {});
  return path.reduce((outer, key) => outer?.[key], rules);
}

/** @param {Schema} rule @returns {HTMLInputElement | HTMLSelectElement} */
function makeRuleControl(rule) {
  if (rule.enum) return make("select", {}, ...rule.enum.map((choice) => new Option(choice)));
  if (rule.type === "boolean") return make("input", {type: "checkbox"});
  const [min, max] = [rule.minimum, rule.maximum].map((bound) => String(bound ?? ""));
  return make("input", {type: "number", min, max, step: rule.type === "integer" ? "1" : "any"});
}

/** @param {string[]} path @param {string} key @param {Schema} rule */
function makeRule(path, key, rule) {
  const id = ["rules", ...path, key].join(".");
  const control = Object.assign(makeRuleControl(rule), {id});
  const range = rule.minimum === undefined ? "" : `From ${rule.minimum} to ${rule.maximum}. `;
  const help = `${rule.description ? `${rule.description}. ` : ""}${range}Default: ${rule.default}.`;
  control.setAttribute("aria-describedby", `${id}.help`);
  const line = make("div", {className: "rule"}, make("label", {htmlFor: id}, key), control,
                    make("small", {id: `${id}.help`}, help));
  return {key, line, field: new LiveField(control)};
}

/**
 * Sends only what was edited, so that another host's changes stay.
 * @param {string[]} path @param {{key: string, field: LiveField}[]} rules
 */
async function applyRules(path, rules) {
  const edited = rules.filter(({field}) => field.isEdited);
  if (edited.length === 0) return "Nothing was edited.";
  const values = await patchRules(path, Object.fromEntries(edited.map(({key, field}) => [key, field.value])));
  for (const {key, field} of edited) field.dropEdit(values[key]);
  return `Set ${edited.map(({key}) => `${key} to ${values[key]}`).join(", ")}.`;
}

/** @param {string[]} path */
async function removeKind(path) {
  const name = path.join(".");
  await requireConsent({title: `Remove ${name}?`, text: "No player can use it any more.", answer: "Remove"});
  await patchRules(path, null);
  return `Removed ${name}.`;
}

/** @param {RuleGroup} group */
function makeGroupEntry({path, schema, isRemovable}) {
  const name = path.join(".");
  const rules = Object.entries(schema.properties ?? {}).map(([key, rule]) => makeRule(path, key, rule));
  const form = make("form", {}, make("div", {className: "rules"}, ...rules.map(({line}) => line)),
                    make("button", {ariaLabel: `Apply ${name}`}, "Apply"));
  if (isRemovable) form.append(make("button", {value: "remove", ariaLabel: `Remove ${name}`}, "Remove"));
  onAction(form, (button) => (button === "remove" ? removeKind(path) : applyRules(path, rules)));
  const controls = make("fieldset", {disabled: savedToken() === null}, form);
  return {
    row: make("details", {}, make("summary", {}, name), controls),
    update: (/** @type {RuleGroup} */ {values}) => rules.forEach(({key, field}) => field.follow(values[key])),
  };
}

const ruleList = new SteadyList("rules", (/** @type {RuleGroup} */ {path}) => path.join("."), makeGroupEntry);

async function refreshRules() {
  const rules = await read("rules");
  const names = JSON.stringify(Object.values(rules).map((group) => Object.keys(group)));
  if (knownSchema?.names !== names) knownSchema = {schema: await read("rules/schema"), names};
  const {schema} = knownSchema;
  ruleList.show(groupsOf(schema, rules, []));
  if (kindSetChoice.length > 0) return;
  for (const [key, {patternProperties: kinds = {}}] of Object.entries(schema.properties ?? {}))
    if (Object.values(kinds).some(({properties}) => properties)) kindSetChoice.add(new Option(key));
}

onAction(element("kind-form", HTMLFormElement), async () => {
  const [set, name] = [kindSetChoice.value, typedIn("kind-name")];
  // A built-in kind that was removed is listed as null.
  const kinds = new Map(Object.entries((await read("rules"))[set]));
  if (kinds.get(name)) throw new Error(`${set}.${name} exists already`);
  await patchRules([set, name], {});
  return `Added ${set}.${name}, with the default rules.`;
});

panels.push({
  refresh: refreshRules,
  forget() {
    knownSchema = undefined;
    ruleList.clear();
  },
});
