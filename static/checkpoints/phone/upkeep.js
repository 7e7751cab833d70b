// Keeps the page itself on the phone, and the screen awake where the browser allows it.

import { on } from "./phone.js";

let cachedEdition = location.search ? null : document.documentElement.dataset.edition;

/**
 * Without a service worker there is only the browser's cache. After an upgrade the new files go in before the page
 * that names them, so losing the signal halfway leaves the old edition whole.
 */
async function renewCache() {
  const text = await (await fetch("?afresh")).text();
  const fresh = new DOMParser().parseFromString(text, "text/html");
  const { edition } = fresh.documentElement.dataset;
  if (!edition) return;
  const files = [...fresh.querySelectorAll("link")].map((link) => link.getAttribute("href"));
  const fetched = await Promise.all(files.map((file) => fetch(file).then((got) => got.blob().then(() => got.ok))));
  if (edition === cachedEdition || !fetched.every(Boolean)) return;
  await (await fetch(location.pathname, { cache: "reload" })).blob();
  cachedEdition = edition;
}

async function renewWorker() {
  const registration = await navigator.serviceWorker.register("../worker.js");
  await registration.update();
}

function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {}); // refused on a low battery
}

export const survivesReload = () => Boolean(navigator.serviceWorker?.controller);

export function keepPage() {
  // An upgrade restarts the server, so each return to contact is the time to look. The next one tries again.
  on("contact", () => Promise.allSettled([renewCache(), navigator.serviceWorker && renewWorker()]));
  document.addEventListener("visibilitychange", stayAwake);
  addEventListener("click", stayAwake, { once: true }); // Safari wants a tap first
  stayAwake();
}
