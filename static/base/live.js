// A live part (`data-live`) is swapped when something changed. This keeps that from disturbing anyone.

const notice = document.getElementById("connection");
const isLive = (event) => event.detail.elt?.matches?.("[data-live]");
const FOCUSABLE = "a, button, summary";
const nameOf = (element) => `${element.href ?? element.form?.getAttribute("action")} ${element.textContent}`;
let pressedAt = 0;
let failures = 0;
let kept = null;

addEventListener("pointerdown", () => (pressedAt = Date.now()));

addEventListener("htmx:beforeSwap", (event) => {
  if (!isLive(event) || !event.detail.shouldSwap) return;
  const part = event.detail.elt;
  const focused = part.contains(document.activeElement) ? document.activeElement : null;
  // A swap under a finger would lose the tap, and one under the cursor the typing. The next poll brings it again.
  if (Date.now() - pressedAt < 400 || focused?.matches("input:not([type=hidden]), select, textarea")) {
    event.detail.shouldSwap = false;
    return;
  }
  kept = { focus: focused && nameOf(focused), open: [...part.querySelectorAll("details[open][id]")].map((one) => one.id) };
});

addEventListener("htmx:afterSwap", (event) => {
  if (!kept || !event.target.matches("[data-live]")) return;
  for (const id of kept.open) document.getElementById(id)?.setAttribute("open", "");
  [...event.target.querySelectorAll(FOCUSABLE)].find((one) => nameOf(one) === kept.focus)?.focus({ preventScroll: true });
  kept = null;
});

addEventListener("htmx:afterRequest", (event) => {
  const { status, responseText } = event.detail.xhr;
  const answered = status > 0 && status < 500;
  failures = answered ? 0 : failures + 1;
  notice.hidden = failures < (isLive(event) ? 3 : 1);
  const cause = responseText.startsWith('{"error"') ? JSON.parse(responseText).message : "No connection to the server.";
  if (!answered) notice.textContent = `${cause} This page may be out of date. It keeps trying.`;
});
