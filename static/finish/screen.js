// The server sends every scene as it now stands. This shows one at a time, and turns what is new over in order.

const HOLD = 5000; // on a finished scene, before the next
const SHORT_LIST = 5;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const reveals = (scene) => ("backwards" in scene.dataset ? all("[data-reveal]", scene).reverse() : all("[data-reveal]", scene));
const unseenIn = (scene) => reveals(scene).filter((one) => !seen.has(one.dataset.reveal));

// A screen that is switched on late skips the cards already drawn, but not the prize-giving.
const seen = new Set(all("[data-scene]:not([data-backwards]) [data-reveal]").map((one) => one.dataset.reveal));
let showing = null;
let waitUntil = 0;
let paused = false;

function sceneDue() {
  const scenes = all("[data-scene]");
  return scenes.find((scene) => "waiting" in scene.dataset || unseenIn(scene).length) ?? scenes.at(-1);
}

/** The largest type at which the whole scene is on the screen. */
function fit(scene) {
  const overflows = () => document.documentElement.scrollHeight > innerHeight;
  let size = innerWidth > innerHeight && scene.querySelector(".seats") ? 2.3 : 1.6;
  do {
    size *= 0.92;
    scene.style.fontSize = `${size}em`;
  } while (overflows() && size > 0.35 && innerWidth > innerHeight);
}

function paint() {
  const scenes = all("[data-scene]");
  const current = scenes.find((scene) => scene.dataset.scene === showing) ?? sceneDue();
  showing = current.dataset.scene;
  for (const one of all("[data-reveal]")) one.classList.toggle("unseen", !seen.has(one.dataset.reveal));
  for (const scene of scenes) scene.hidden = scene !== current;
  fit(current);
}

/** A long list of prizes is in small type, so each winner first has the screen alone. */
function spotlight(winner) {
  document.querySelector(".spotlight")?.remove();
  if (!winner) return;
  const stage = Object.assign(document.createElement("ol"), { className: "winners spotlight" });
  stage.appendChild(winner.cloneNode(true)).removeAttribute("data-reveal");
  document.body.append(stage);
}

function step() {
  spotlight(null);
  const scene = sceneDue();
  const [next, ...rest] = unseenIn(scene);
  if (scene.dataset.scene !== showing) {
    showing = scene.dataset.scene;
    waitUntil = Date.now() + 2000;
    paint();
  } else if (next) {
    seen.add(next.dataset.reveal);
    next.classList.replace("unseen", "turning");
    if ("backwards" in scene.dataset && reveals(scene).length > SHORT_LIST) spotlight(next);
    const pause = Number(next.dataset.pause ?? (rest.length > 12 ? 350 : 900));
    waitUntil = Date.now() + (rest.length || "waiting" in scene.dataset ? pause : HOLD);
  }
}

function replay() {
  for (const one of all("[data-scene]:not([hidden]) [data-reveal]")) {
    seen.delete(one.dataset.reveal);
    one.classList.remove("turning");
  }
  waitUntil = Date.now() + 1500;
  paint();
}

setInterval(() => !paused && Date.now() > waitUntil && step(), 100);
addEventListener("htmx:afterSwap", paint);
addEventListener("resize", paint);
addEventListener("keydown", (event) => ["ArrowRight", "PageDown"].includes(event.key) && step());
document.getElementById("pause").addEventListener("click", ({ target }) => {
  paused = !paused;
  target.textContent = paused ? "Play" : "Pause";
});
document.getElementById("hurry").addEventListener("click", step);
document.getElementById("replay").addEventListener("click", replay);
const fill = document.documentElement.requestFullscreen ?? document.documentElement.webkitRequestFullscreen; // Safari before 16.4
document.getElementById("fill").addEventListener("click", () => fill?.call(document.documentElement));
paint();
waitUntil = Date.now() + 2000;
