// The page takes on a colour as soon as it is chosen, and keeps back pictures that are too large to send.

const MEGABYTE = 1024 * 1024;
const swatches = document.querySelector(".swatches");
const { form } = swatches;
const sheet = document.head.appendChild(Object.assign(document.createElement("link"), { rel: "stylesheet" }));

function showColour() {
  const { value } = form.elements.colour;
  if (value === swatches.dataset.usual) sheet.removeAttribute("href");
  else sheet.href = swatches.dataset.sheet.replace("COLOUR", value.slice(1));
  for (const swatch of swatches.elements) swatch.setAttribute("aria-pressed", swatch.value === value);
}

// The server turns a huge request away unread, and what was typed would go with it.
function checkSize(chooser) {
  const sizeOf = (one) => one.files[0]?.size ?? 0;
  const total = [...form.querySelectorAll("[type=file]")].reduce((sum, one) => sum + sizeOf(one), 0);
  chooser.parentNode.querySelector(".invalid-feedback")?.remove();
  if (sizeOf(chooser) <= 10 * MEGABYTE && total <= 38 * MEGABYTE) return;
  const note = Object.assign(document.createElement("p"), { className: "invalid-feedback d-block" });
  note.setAttribute("role", "alert");
  note.textContent = sizeOf(chooser) > 10 * MEGABYTE
    ? "That picture is larger than 10 MB, which is the limit. Choose a smaller copy."
    : "That is too much to send at once. Save the other pictures, then choose this one again.";
  chooser.value = "";
  chooser.after(note);
}

swatches.addEventListener("click", ({ target }) => {
  const swatch = target.closest("button");
  if (!swatch) return;
  form.elements.colour.value = swatch.value;
  form.dataset.unsaved = "yes";
  showColour();
});
form.addEventListener("change", ({ target }) => (target.type === "file" ? checkSize(target) : showColour()));
showColour();
