// Every action is a form. It runs once at a time, and says in the form that it is under way and then how it ended.

/** @typedef {"busy" | "done" | "failed" | "unsure" | "cancelled"} OutcomeKind */

/** @param {unknown} error @returns {[OutcomeKind, string]} */
function outcomeOf(error) {
  if (error instanceof Cancellation) return ["cancelled", "Cancelled. Nothing was changed."];
  if (error instanceof Outage) return ["unsure", `${error.message} It is not known whether this took effect.`];
  // With this status the server says that a change holds but is not on disk.
  if (error instanceof Refusal && error.status === 500) return ["unsure", `Warning: ${error.message}.`];
  return ["failed", `Failed: ${error instanceof Error ? error.message : error}.`];
}

/** An old outcome would pass for that of whatever happens next. @param {ParentNode} within */
function clearOutcomes(within) {
  for (const output of within.querySelectorAll("output:not([data-kind=busy])")) output.textContent = "";
}

/**
 * @param {HTMLFormElement} form
 * @param {(button: string) => Promise<string>} act is given the pressed button's value, and says what it did
 */
function onAction(form, act) {
  const output = form.appendChild(make("output"));
  /** Disabled buttons would lose the focus. @param {OutcomeKind} kind @param {string} text */
  const tell = (kind, text) => {
    output.dataset.kind = kind;
    output.textContent = text;
    for (const button of form.querySelectorAll("button")) button.ariaDisabled = String(kind === "busy");
  };
  form.addEventListener("input", () => clearOutcomes(form));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (output.dataset.kind === "busy") return;
    clearOutcomes(document);
    tell("busy", "Under way…");
    try {
      tell("done", await act(event.submitter?.getAttribute("value") ?? ""));
    } catch (error) {
      tell(...outcomeOf(error));
      output.scrollIntoView({block: "nearest"}); // Enter may have been pressed far above it.
    }
    refresh();
  });
}

// An action can end between the two clicks of a double click, and a question can open under the second.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target instanceof HTMLButtonElement && event.target.form) event.preventDefault();
});
document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
});
