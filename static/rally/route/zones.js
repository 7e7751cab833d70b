// Quick typing of a zone: a spare row appears once the one before is named, and has a poster if the first does.
const posterIn = (row) => row.querySelector("[name^=unmanned]");
const isUsed = (row) => [...row.querySelectorAll("[type=text]")].some((box) => box.value.trim());

for (const zone of document.querySelectorAll(".zone")) {
  const [first, fold] = [zone.querySelector(".place-row"), zone.querySelector(".spare-places")];
  const spares = [...zone.querySelectorAll("[data-spare]")];
  const showSpares = () => {
    const last = spares.map(isUsed).lastIndexOf(true);
    spares.forEach((row, index) => { row.hidden = index > last + 1; });
  };
  fold.addEventListener("input", showSpares);
  fold.addEventListener("toggle", () => fold.open && spares[0]?.querySelector("input").focus());
  posterIn(first)?.addEventListener("change", ({ target }) => {
    for (const row of spares) if (!isUsed(row)) posterIn(row).checked = target.checked;
  });
  showSpares();
}

const everywhere = document.getElementById("all-posters");
if (everywhere) {
  const rows = [...document.querySelectorAll(".place-row")];
  const match = () => {
    everywhere.checked = rows.every((row) => posterIn(row).checked || ("spare" in row.dataset && !isUsed(row)));
  };
  everywhere.addEventListener("change", () => {
    for (const row of rows) posterIn(row).checked = everywhere.checked;
  });
  everywhere.form.addEventListener("change", match);
  everywhere.parentElement.hidden = false;
  match();
}
