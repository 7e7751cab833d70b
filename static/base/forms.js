// Small courtesies for forms and menus. Every page works without them.

import "./enter-key.js";
import "./file-choosers.js";
import "./right-to-left.js";

for (const field of document.querySelectorAll("[data-browser-zone]")) {
  field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}

// `data-only-for="kind=place"` shows a field only while that choice is made. A bar parts several choices.
function showRelevantFields() {
  for (const field of document.querySelectorAll("[data-only-for]")) {
    const [name, value] = field.dataset.onlyFor.split("=");
    (field.closest(".mb-3") ?? field).hidden = !value.split("|").includes(field.closest("form").elements[name].value);
  }
  // `data-up-to="checkpoints=3"` shows one only while that number is 3 or more.
  for (const field of document.querySelectorAll("[data-up-to]")) {
    const [name, least] = field.dataset.upTo.split("=");
    field.closest(".mb-3").hidden = Number(field.form.elements[name].value) < Number(least);
  }
}
addEventListener("input", showRelevantFields);
addEventListener("pageshow", showRelevantFields); // the back button may have brought other choices back
showRelevantFields();

// A browser can't point at a slip in a field that is out of sight, and would only refuse to send the form.
addEventListener("invalid", ({ target }) => {
  target.closest("details")?.setAttribute("open", "");
  target.closest(".mb-3[hidden]")?.removeAttribute("hidden");
}, true);

// The server copes with a form sent twice, but the second answer would hide the first one's message.
const sentAt = new WeakMap();
addEventListener("submit", (event) => {
  if (event.defaultPrevented || !event.target.matches("[method=post]")) return; // a field may be called `method`
  if (Date.now() - (sentAt.get(event.target) ?? 0) < 2000) event.preventDefault();
  else sentAt.set(event.target, Date.now());
  sessionStorage.setItem("sentAt", Date.now());
});

// The second half of a slow double tap would land on the next page, perhaps on the next row's button.
const settledIn = Number(sessionStorage.getItem("sentAt")) + 800 - Date.now();
if (settledIn > 0 && settledIn <= 800) {
  document.body.classList.add("settling");
  setTimeout(() => document.body.classList.remove("settling"), settledIn);
}

addEventListener("click", (event) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(event.target);
  if (event.target.closest("[data-print]")) print();
});

document.querySelector(".is-invalid")?.focus();
