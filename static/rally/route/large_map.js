import { data, openMap, pin, text } from "./map.js";

const map = openMap();
for (const stop of data.pins) {
  const label = text([stop.title, stop.address].filter(Boolean).join(", "));
  pin(stop).bindPopup(label, { closeButton: false }).addTo(map);
}
