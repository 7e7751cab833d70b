// What every page of the table does when its live part has been swapped.

import "./taps.js";

const remove = (selector) => document.querySelectorAll(selector).forEach((one) => one.remove());
const news = () => [...document.querySelectorAll("[data-news]")];
const moment = () => ["phase", "deal"].map((name) => document.getElementById("live")?.dataset[name]).join();
let known = new Set(news().map((one) => one.dataset.news));
let lastMoment = moment();
let lastOnKey = false;

// The whole part is replaced each time, so only what wasn't there before is animated.
function animateNews() {
  for (const one of news()) if (!known.has(one.dataset.news)) one.classList.add("new");
  known = new Set(news().map((one) => one.dataset.news));
}

// A screen reader ignores a status that arrives together with its region, so the region stays put.
function announce() {
  const said = document.getElementById("said");
  const text = [...document.querySelectorAll("[data-say]")].map((one) => one.innerText).filter(Boolean).join(". ");
  if (said.textContent !== text) said.textContent = text;
}

// The answer to a tap stays until the game moves on. Word of a lost one stays until it has been read.
function clearOldNotices(event) {
  const tapped = event.detail.requestConfig.verb === "post";
  const movedOn = moment() !== lastMoment;
  if (tapped || movedOn) remove("main > .alert"); // those that came with the page
  if (!tapped && movedOn) remove("#notice .alert:not([data-lost])");
  lastMoment = moment();
}

addEventListener("htmx:afterSwap", (event) => {
  animateNews();
  announce();
  clearOldNotices(event);
});

// A notice can lie over the buttons of a small screen.
document.getElementById("notice")?.addEventListener("click", () => remove("#notice .alert"));

// By the second half of a double tap, another button may have moved under the finger. Two taps on the keypad are a pair.
addEventListener("click", (event) => {
  const onKey = Boolean(event.target.closest("[data-key]"));
  if (event.detail > 1 && (onKey ? !lastOnKey : event.target.closest("[data-one-tap]"))) {
    event.preventDefault();
    event.stopPropagation();
  }
  lastOnKey = onKey;
}, { capture: true });
