// Serves the check sheet from the phone. It never touches the API or the cards.

const CACHE = "check-sheet-{{ edition }}";
const SHELL = "{% url 'check_sheet' 'any' %}?afresh";
const FILES = [{% for file in styles|add:scripts %}"{{ file }}", {% endfor %}];

async function keepEdition() {
  const shell = await fetch(SHELL);
  // A captive portal or a server upgraded a moment ago would give some other page.
  if (!(await shell.clone().text()).includes('data-edition="{{ edition }}"')) throw new Error("Not this edition");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  await cache.put(SHELL, shell);
  await self.skipWaiting();
}

async function dropOtherEditions() {
  const others = (await caches.keys()).filter((name) => name.startsWith("check-sheet-") && name !== CACHE);
  await Promise.all(others.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function kept(key, request) {
  const found = await caches.match(key, { cacheName: CACHE, ignoreVary: true }).catch(() => null);
  return found ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keepEdition()));
self.addEventListener("activate", (event) => event.waitUntil(dropOtherEditions()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname, searchParams } = new URL(request.url);
  if (request.mode === "navigate" && pathname.endsWith("/") && !searchParams.has("afresh")) {
    event.respondWith(kept(SHELL, request));
  } else if (FILES.includes(pathname)) {
    event.respondWith(kept(pathname, request));
  }
});
