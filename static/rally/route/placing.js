// Clicking the map fills in the form's boxes. The server reads and checks them like typed ones.
import { openMap, pin, text } from "./map.js";

const form = document.getElementById("placing");
const boxes = [...form.querySelectorAll("[data-sign]")];
const waypoints = JSON.parse(document.getElementById("waypoints").textContent);
const map = openMap(waypoints.map(([, ...point]) => point));
const markers = L.layerGroup().addTo(map);

const choices = boxes.map((box) => {
  const radio = Object.assign(document.createElement("input"), { type: "radio", name: "stop", id: `choose-${box.name}`, className: "form-check-input" });
  const label = Object.assign(document.createElement("label"), { htmlFor: radio.id, textContent: box.dataset.name });
  const key = text("", "form-check me-1");
  key.append(radio, label);
  document.getElementById("choices").append(key);
  return radio;
});

function chooseNext() {
  const next = boxes.findIndex((box) => Number(box.dataset.sign) && !box.value);
  choices.forEach((radio, index) => { radio.checked = index === next; });
}

function put(box, latlng) {
  const { lat, lng } = latlng.wrap();
  box.value = `${lat.toFixed(5)}, ${lng.toFixed(5)}`;
  say(`${box.dataset.name} is marked. Save the places when you have done them all.`);
  drawPins();
}

function putChosen({ latlng }) {
  const box = boxes[choices.findIndex((radio) => radio.checked)];
  if (!box) return say("First choose a stop, above the map.");
  put(box, latlng);
  chooseNext();
}

function say(words) {
  document.getElementById("placed").textContent = words;
}

function drawPins() {
  markers.clearLayers();
  for (const box of boxes) {
    const point = (box.value || box.dataset.otherwise).split(",").map(Number);
    if (point.length !== 2 || !point.every(Number.isFinite)) continue;
    pin({ sign: box.dataset.sign, title: box.dataset.name, point }, { draggable: true, keyboard: false })
      .on("dragend", (event) => put(box, event.target.getLatLng()))
      .addTo(markers);
  }
}

for (const [name, ...point] of waypoints) {
  L.circleMarker(point, { radius: 8, className: "waypoint", bubblingMouseEvents: false })
    .bindTooltip(text(name || "Waypoint"))
    .on("click", () => putChosen({ latlng: L.latLng(point) }))
    .addTo(map);
}
map.on("click", putChosen);
form.addEventListener("change", drawPins);
drawPins();
chooseNext();
