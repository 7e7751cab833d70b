// What every page of the table does when its live part has been swapped.

const news = () => [...document.querySelectorAll("[data-news]")];
const moment = () => Object.values(document.getElementById("live")?.dataset ?? {}).join();
let known = new Set(news().map((one) => one.dataset.news));
let lastMoment = moment();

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

// The answer to a tap stays until the game moves on.
function clearOldNotice(event) {
  if (moment() !== lastMoment && event.detail.requestConfig.verb === "get") document.getElementById("notice")?.replaceChildren();
  lastMoment = moment();
}

addEventListener("htmx:afterSwap", (event) => {
  animateNews();
  announce();
  clearOldNotice(event);
});

// By the second half of a double tap, another button may have moved under the finger.
addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("[data-one-tap], [data-key]")) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });
