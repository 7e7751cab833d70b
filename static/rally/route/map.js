// The map that can be moved and zoomed. Leaflet is the global `L`.
export const data = JSON.parse(document.getElementById("map-data").textContent);

export function openMap(otherPoints = []) {
  const moves = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const animation = { zoomAnimation: moves, fadeAnimation: moves, inertia: moves };
  const map = L.map("map", { attributionControl: false, maxZoom: 18, ...animation });
  const route = [...data.lines.flat(), ...data.pins.map((pin) => pin.point)];
  const shown = data.lines.length ? route : [...route, ...otherPoints];
  if (shown.length) map.fitBounds(shown, { padding: [30, 30], maxZoom: 15 });
  else map.setView([30, -20], 2);

  if (data.tiles) L.tileLayer(data.tiles).addTo(map);
  L.control.scale().addTo(map);
  for (const className of ["road-edge", "road"]) L.polyline(data.lines, { className, interactive: false }).addTo(map);
  return map;
}

// Leaflet takes a string for HTML, and names come from people and files.
export function text(words, className = "") {
  return Object.assign(document.createElement("span"), { textContent: words, className });
}

export function pin({ sign, title, point }, options = {}) {
  const html = text(sign, `pin ${parseInt(sign) ? "checkpoint" : "end"}`);
  const icon = L.divIcon({ html, className: "pin-holder", iconSize: [44, 44] });
  return L.marker(point, { icon, title, ...options });
}
