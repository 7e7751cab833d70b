// A live part (`data-live`) is swapped when something changed. This keeps that from disturbing anyone.

import "./pace.js";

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

// A figure that the server works out from a form (`data-unanswered`) is never left standing once it may be wrong.
let retry = null;
function askAgain(figure) {
  figure.replaceChildren(figure.dataset.unanswered, ...figure.querySelectorAll("input"));
  retry = setTimeout(() => htmx.ajax("post", figure.getAttribute("hx-post"), { source: figure }), 2000);
}
addEventListener("htmx:beforeSend", ({ detail }) => detail.elt.dataset.unanswered && clearTimeout(retry));

function noteFailure(event) {
  const { elt, xhr } = event.detail;
  if (elt.dataset.unanswered) askAgain(elt);
  if (xhr.status > 0 && xhr.status < 500) return;
  const cause = xhr.responseText.startsWith('{"error"') ? JSON.parse(xhr.responseText).message : "No connection to the server.";
  const keepsTrying = document.querySelector("[data-live], [data-unanswered]");
  notice.textContent = `${cause} ${keepsTrying ? "This page may be out of date. It keeps trying." : "Try again."}`;
  failures += 1;
  if (failures >= (isLive(event) ? 3 : 1)) notice.hidden = false;
}

// Not `htmx:afterRequest`, which also follows a request that the page itself gave up for a newer one.
for (const name of ["sendError", "timeout", "responseError"]) addEventListener(`htmx:${name}`, noteFailure);
addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  if (detail.xhr.status >= 500) return;
  failures = 0;
  notice.hidden = true;
});
