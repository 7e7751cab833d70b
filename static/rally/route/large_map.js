import { data, openMap, pin, text } from "./map.js";

const map = openMap();
for (const stop of data.pins) pin(stop).bindPopup(text(stop.title), { closeButton: false }).addTo(map);
