// The server sends every scene as it now stands. This shows one at a time, and turns what is new over in order.

import { layOut, showPage } from "./screen_layout.js";

const PAGE_TIME = 8000;
const LAST_LOOK = 3000; // at a page whose cards have just been turned over
const HOLD = 5000; // on a finished scene, before the next
const SHORT_LIST = 5;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const reveals = (scene) => ("backwards" in scene.dataset ? all("[data-reveal]", scene).reverse() : all("[data-reveal]", scene));
const unseenIn = (scene) => reveals(scene).filter((one) => !seen.has(one.dataset.reveal));

// A screen that is switched on late skips the cards already drawn, but not the prize-giving.
const seen = new Set(all("[data-scene]:not([data-backwards]) [data-reveal]").map((one) => one.dataset.reveal));
let showing = null;
let waitUntil = 0;
let [pages, page, turnAt] = [[], 0, 0];
let paused = false;

function sceneDue() {
  const scenes = all("[data-scene]");
  return scenes.find((scene) => "waiting" in scene.dataset || unseenIn(scene).length) ?? scenes.at(-1);
}

function paint() {
  const scenes = all("[data-scene]");
  const current = scenes.find((scene) => scene.dataset.scene === showing) ?? sceneDue();
  showing = current.dataset.scene;
  for (const one of all("[data-reveal]")) one.classList.toggle("unseen", !seen.has(one.dataset.reveal));
  for (const scene of scenes) scene.hidden = scene !== current;
  pages = layOut(current);
  page = Math.max(0, Math.min(page, pages.length - 1));
  showPage(current, pages, page);
  // While a crowd draws there is always something new, and the score to beat can't wait for every page.
  if ("waiting" in current.dataset) for (const one of all("li[hidden] .unseen", current)) turnOver(one);
}

function turnOver(one) {
  seen.add(one.dataset.reveal);
  one.classList.replace("unseen", "turning");
}

/** To the page that has cards to turn over, or else to the next. */
function turnPage(scene) {
  const withNews = pages.findIndex((seats) => seats.some((seat) => unseenIn(seat).length));
  page = withNews < 0 ? (page + 1) % pages.length : withNews;
  turnAt = Date.now() + PAGE_TIME;
  for (const one of all(".turning", scene)) one.classList.remove("turning");
  showPage(scene, pages, page);
}

/** A long list of prizes is in small type, so each winner first has the screen alone. */
function spotlight(winner) {
  document.querySelector(".spotlight")?.remove();
  if (!winner) return;
  const stage = Object.assign(document.createElement("ol"), { className: "winners spotlight" });
  stage.appendChild(winner.cloneNode(true)).removeAttribute("data-reveal");
  document.body.append(stage);
}

function step(pressed) {
  spotlight(null);
  const scene = sceneDue();
  const next = unseenIn(scene).find((one) => !one.closest("li").hidden);
  if (scene.dataset.scene !== showing) {
    [showing, page] = [scene.dataset.scene, 0];
    begin(2000);
  } else if (next) {
    (pages.length ? unseenIn(next.closest("li")) : [next]).forEach(turnOver);
    if ("backwards" in scene.dataset && reveals(scene).length > SHORT_LIST) spotlight(next);
    const [left, waiting] = [unseenIn(scene).length, "waiting" in scene.dataset];
    const pause = Number(next.dataset.pause ?? (left > 12 ? 350 : 900));
    waitUntil = Date.now() + (left || waiting ? pause : HOLD);
    turnAt = Math.max(waiting ? turnAt : 0, Date.now() + LAST_LOOK);
  } else if (pages.length && (pressed || Date.now() > turnAt)) {
    turnPage(scene);
  }
}

function begin(wait) {
  waitUntil = Date.now() + wait;
  turnAt = Date.now() + PAGE_TIME;
  paint();
}

function replay() {
  for (const one of all("[data-scene]:not([hidden]) [data-reveal]")) {
    seen.delete(one.dataset.reveal);
    one.classList.remove("turning");
  }
  page = 0;
  begin(1500);
}

setInterval(() => !paused && Date.now() > waitUntil && step(), 100);
addEventListener("htmx:afterSwap", paint);
addEventListener("resize", paint);
addEventListener("keydown", (event) => ["ArrowRight", "PageDown"].includes(event.key) && step(true));
document.getElementById("pause").addEventListener("click", ({ target }) => {
  paused = !paused;
  target.textContent = paused ? "Play" : "Pause";
});
document.getElementById("hurry").addEventListener("click", () => step(true));
document.getElementById("replay").addEventListener("click", replay);
const fill = document.documentElement.requestFullscreen ?? document.documentElement.webkitRequestFullscreen; // Safari before 16.4
document.getElementById("fill").addEventListener("click", () => fill?.call(document.documentElement));
begin(2000);
