// People press Enter to leave a field, and a browser would send the rest as it stands: paid, in cash.
// So Enter moves on, as far as the button. It sends a form only from what was typed to finish it.

const isField = (control) => control.matches("input:not([type=hidden], [type=submit], [type=button]), select, textarea");
const isUnchosen = (control) => control.type === "radio" && !control.checked && control.form.elements[control.name].value;

function finishes(field, fields) {
  if (field.matches("[type=radio], [type=checkbox], select")) return false;
  if (field.type === "password") return field === fields.at(-1);
  return "enterSends" in field.dataset ? field.value !== "" : fields.length === 1;
}

function moveOn(field, controls) {
  for (const control of controls.slice(controls.indexOf(field) + 1)) {
    if (isUnchosen(control) || (field.type === "radio" && control.name === field.name)) continue;
    if (isField(control) || control.type === "submit") control.focus();
    if (document.activeElement === control) return; // one that is hidden takes no focus
  }
}

addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.key !== "Enter" || event.isComposing || event.defaultPrevented) return;
  if (!target.form?.matches("[method=post]:not([hx-post])") || target.matches("textarea, [type=file]")) return;
  if (event.repeat) return event.preventDefault();
  const controls = [...target.form.elements];
  if (!isField(target) || finishes(target, controls.filter(isField))) return;
  event.preventDefault();
  moveOn(target, controls);
});
