// Clicking the map fills in the form's boxes. The server reads and checks them like typed ones.
import { openMap, pin, text } from "./map.js";

const form = document.getElementById("placing");
const boxes = [...form.querySelectorAll("[data-sign]")];
const checkpoints = boxes.filter((box) => parseInt(box.dataset.sign));
const ticks = [...form.querySelectorAll("[name=ticked]")];
const waypoints = JSON.parse(document.getElementById("waypoints").textContent);
const map = openMap(waypoints.map(([, ...point]) => point));
const markers = L.layerGroup().addTo(map);
let chosenByHand = null;

const choices = boxes.map((box) => {
  const radio = Object.assign(document.createElement("input"), { type: "radio", name: "stop", id: `choose-${box.name}`, className: "form-check-input" });
  const label = Object.assign(document.createElement("label"), { htmlFor: radio.id });
  const key = text("", "form-check me-1");
  radio.addEventListener("click", () => (chosenByHand = box));
  key.append(radio, label);
  document.getElementById("choices").append(key);
  return radio;
});

const nameOf = (box) => form.elements[box.name.replace("pin-", "place-")]?.value.trim();
/** A spare row's pin is offered once its place has a name. */
const offered = (box) => !box.closest("[hidden]");

function offerChoices() {
  for (const box of boxes) if (nameOf(box)) box.closest(".points > *").hidden = false;
  const few = boxes.filter(offered).length <= 6;
  boxes.forEach((box, index) => {
    const radio = choices[index];
    const name = [box.dataset.name, nameOf(box)].filter(Boolean).join(": ");
    radio.parentElement.hidden = !offered(box);
    radio.labels[0].textContent = few || !checkpoints.includes(box) ? box.dataset.name : box.dataset.sign;
    radio.title = name;
    radio.setAttribute("aria-label", name);
  });
}

const chosen = () => boxes[choices.findIndex((radio) => radio.checked)];
const boxAt = (tick) => checkpoints.find((box) => box.value === tick.value);
/** Ticks for no checkpoint in particular. The server numbers those. */
const looseTicks = () => ticks.filter((tick) => tick.checked && !boxAt(tick));

function chooseNext() {
  const next = checkpoints.filter((box) => offered(box) && !box.value)[looseTicks().length];
  choices.forEach((radio, index) => { radio.checked = boxes[index] === next; });
  chosenByHand = null;
}

/** A waypoint is ticked when a checkpoint comes to it, and unticked when that leaves. */
function matchTicks() {
  for (const tick of ticks) {
    const [box, label] = [boxAt(tick), tick.labels[0]];
    if (box || label.dataset.stop) tick.checked = Boolean(box);
    if (box) label.dataset.stop = box.dataset.name;
    else delete label.dataset.stop;
  }
}

function fill(box, place) {
  box.value = place;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  const marked = pointIn(place) ? "is marked" : "will show on the map once it is saved";
  say(`${nameOf(box) || box.dataset.name} ${place ? marked : "is off the map"}. Save the places when you have done them all.`);
  matchTicks();
  drawPins();
}

function put(box, latlng) {
  const { lat, lng } = latlng.wrap();
  fill(box, `${lat.toFixed(5)}, ${lng.toFixed(5)}`);
}

function putChosen({ latlng }) {
  if (!chosen()) return say("First choose a stop, above the map.");
  put(chosen(), latlng);
  chooseNext();
  if (chosen() && nameOf(chosen())) document.getElementById("placed").append(` Next: ${nameOf(chosen())}.`);
}

function ticked({ target: tick }) {
  if (tick.checked && chosenByHand) {
    tick.checked = checkpoints.includes(chosenByHand);
    fill(chosenByHand, tick.value);
  } else if (!tick.checked && boxAt(tick)) {
    fill(boxAt(tick), "");
    if (chosenByHand) return;
  } else say(looseTicks().length ? "New ticks get their numbers when you save the places." : "");
  chooseNext();
}

function say(words) {
  document.getElementById("placed").textContent = words;
}

/** Only as a click writes it. The server reads the other ways to write a place. */
function pointIn(place) {
  const point = place.split(",").map(Number);
  return point.length === 2 && point.every(Number.isFinite) ? point : null;
}

function drawPins() {
  markers.clearLayers();
  for (const box of boxes) {
    const point = pointIn(box.value || box.dataset.otherwise);
    if (!point) continue;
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
for (const tick of ticks) tick.addEventListener("change", ticked);
for (const box of boxes) box.addEventListener("change", () => fill(box, box.value));
// Some tick first, and then say which checkpoint it is for.
form.addEventListener("submit", () => {
  const loose = looseTicks();
  if (checkpoints.includes(chosenByHand) && loose.length === 1) fill(chosenByHand, loose[0].value);
});
form.addEventListener("input", ({ target }) => {
  if (!target.name.startsWith("place-")) return;
  offerChoices();
  if (!chosenByHand) chooseNext();
});
offerChoices();
matchTicks();
drawPins();
chooseNext();
