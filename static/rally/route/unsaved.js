// The browser asks before a link or the Back button throws away what is in the form.
const form = document.querySelector("[data-unsaved]");

form.addEventListener("input", ({ target }) => {
  if (target.type !== "radio") form.dataset.unsaved = "yes";
});
addEventListener("submit", ({ target }) => {
  if (target === form) form.dataset.unsaved = "";
});
addEventListener("beforeunload", (event) => {
  if (form.dataset.unsaved) event.preventDefault();
});
