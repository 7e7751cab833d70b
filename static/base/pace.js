// A live part polls at the pace in its markup. This holds polls back while the page is hidden or the server asks it to.

const STALE_AFTER = 30000; // for what changes without a new version (`data-ages`)
const live = () => document.querySelector("[data-live]");
const isPoll = ({ detail }) => detail.elt?.matches?.("[data-live]");
let [heldBack, timer, drawnAt] = [false, null, performance.now()];

function askNow() {
  heldBack = false;
  if (live()) htmx.trigger(live(), "ask");
}

addEventListener("htmx:configRequest", (event) => {
  if (!isPoll(event)) return;
  if (document.hidden || heldBack) event.preventDefault();
  else if (live().querySelector("[data-ages]") && performance.now() - drawnAt > STALE_AFTER)
    event.detail.path = event.detail.path.replace(/([?&]seen=)\d+/, "$1");
});

addEventListener("htmx:beforeOnLoad", (event) => {
  if (!isPoll(event)) return;
  const { xhr, elt } = event.detail;
  const wait = Number(xhr.getResponseHeader("Retry-After"));
  if (xhr.status === 200) drawnAt = performance.now();
  // A page that was turned away comes back when it is told, even if its own pace is slower.
  if (wait > (xhr.status === 503 ? 0 : Number(elt.dataset.every))) {
    heldBack = true;
    clearTimeout(timer);
    timer = setTimeout(askNow, wait * 1000);
  }
});

document.addEventListener("visibilitychange", () => document.hidden || askNow());
