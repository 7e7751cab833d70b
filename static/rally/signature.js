// Signing with a finger. The strokes are kept as an SVG path in a 600 by 200 box.

import "./signers.js";

const LONGEST = 49_000;

function setUp(pad) {
  const box = pad.querySelector("svg");
  const field = pad.querySelector("input");

  function show(strokes) {
    field.value = strokes;
    box.querySelector("path").setAttribute("d", strokes);
  }

  function point(event) {
    const { left, top, width, height } = box.getBoundingClientRect();
    const within = (share, size) => Math.round(Math.min(Math.max(share, 0), 1) * size);
    return `${within((event.clientX - left) / width, 600)} ${within((event.clientY - top) / height, 200)}`;
  }

  // A stroke starts with the first move, so that a stray tap doesn't count as a signature.
  let start = "";
  box.addEventListener("pointerdown", (event) => {
    box.setPointerCapture(event.pointerId);
    start = `M${point(event)}`;
  });
  box.addEventListener("pointermove", (event) => {
    if (!box.hasPointerCapture(event.pointerId) || field.value.length > LONGEST) return;
    show(`${field.value}${start}L${point(event)}`);
    start = "";
  });
  pad.querySelector("button").addEventListener("click", () => show(""));
  show(field.value);
}

document.querySelectorAll("[data-signature-pad]").forEach(setUp);
