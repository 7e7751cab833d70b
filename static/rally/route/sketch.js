// A tile is put in only once it has arrived, so with no signal the drawing has no broken pictures.
for (const tile of document.querySelectorAll("[data-tile]")) {
  const picture = new Image();
  picture.addEventListener("load", () => tile.setAttribute("href", picture.src));
  picture.src = tile.dataset.tile;
}
