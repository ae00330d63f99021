/** A control that shows the server's value, except while it holds an edit, which is marked as one. */
class LiveField {
  /** @type {unknown} */
  serverValue;
  isEdited = false;

  /** @param {HTMLInputElement | HTMLSelectElement} control */
  constructor(control) {
    this.control = control;
    control.addEventListener("input", () => this.setEdited(this.value !== this.serverValue));
    control.addEventListener("keydown", (event) => {
      if (event instanceof KeyboardEvent && event.key === "Escape") this.dropEdit();
    });
  }

  /** @returns {string | number | boolean} */
  get value() {
    const control = this.control;
    if (control instanceof HTMLSelectElement) return control.value;
    return control.type === "checkbox" ? control.checked : control.valueAsNumber;
  }

  /** @param {boolean} isEdited */
  setEdited(isEdited) {
    this.isEdited = isEdited;
    this.control.classList.toggle("edited", isEdited);
  }

  /** @param {unknown} serverValue */
  follow(serverValue) {
    const control = this.control;
    this.serverValue = serverValue;
    if (this.value === serverValue) this.setEdited(false);
    else if (this.isEdited) return;
    else if (control instanceof HTMLInputElement && control.type === "checkbox") control.checked = serverValue === true;
    else control.value = String(serverValue ?? "");
  }

  /** @param {unknown} [serverValue] if a reply has just given a newer one */
  dropEdit(serverValue = this.serverValue) {
    this.setEdited(false);
    this.follow(serverValue);
  }
}
