// Of the spare rows only one empty one shows, so that filling it in brings the next.

const rows = [...document.querySelectorAll("[data-spare]")];
const isFilled = (row) => [...row.elements].some((field) => field.value);

function showOneEmptyRow() {
  const last = rows.map(isFilled).lastIndexOf(true);
  rows.forEach((row, index) => (row.hidden = index > last + 1 && !row.contains(document.activeElement)));
}

addEventListener("input", showOneEmptyRow);
addEventListener("pageshow", showOneEmptyRow);
showOneEmptyRow();
