// An organizer who came from the rally's own pages gets a link back, in that tab only.

import { h } from "./dom.js";

const KEY = "cardrally.back";
let path = null;

export function noteWayBack() {
  const [screen, query] = location.hash.split("?");
  path = new URLSearchParams(query).get("back");
  if (query || location.search) history.replaceState(null, "", location.pathname + screen);
  try {
    if (path) sessionStorage.setItem(KEY, path);
    path = sessionStorage.getItem(KEY);
  } catch {
    // Without sessionStorage the link lasts until the page is opened again.
  }
}

// Put after the origin, a path can't lead to another site.
export const wayBack = (look = "way-back") =>
  path?.startsWith("/") && h(`a.${look}`, { href: location.origin + path }, "Back to the rally’s pages");
