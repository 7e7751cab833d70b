// Fits a scene to the big screen. A tie-break that would be too small to read across a room is dealt into pages.

// Sizes of type, in the screen's em.
const ROOMY = 1; // the least before the seats close up
const SMALLEST = 0.82; // the least before they take pages
const PAGED = 1.1;

const excess = () => document.documentElement.scrollHeight - innerHeight;

/** Takes the largest type at which the whole scene is on the screen, and says whether there is one. */
function shrink(scene, from, to) {
  for (let size = from; size >= to; size *= 0.92) {
    scene.style.fontSize = `${size}em`;
    if (excess() <= 0) return true;
  }
  return false;
}

/** A page ends with a whole row, so its seats lie just as they did when they were measured. */
function pagesOf(tie, ties) {
  for (const one of ties) one.hidden = one !== tie;
  const list = tie.querySelector(".seats");
  const room = list.getBoundingClientRect().height - Math.max(excess(), 0) + 1;
  const pages = [];
  let top = -Infinity;
  for (const seat of list.children) {
    const box = seat.getBoundingClientRect();
    if (box.bottom - top > room && box.top > top) {
      pages.push([]);
      top = box.top;
    }
    pages.at(-1).push(seat);
  }
  return pages;
}

/** Gives the seats of each page, or no pages if the scene fits as a whole. */
export function layOut(scene) {
  const ties = [...scene.querySelectorAll(".tie")];
  for (const one of scene.querySelectorAll(".tie, .seats > li")) one.hidden = false;
  scene.querySelector(".page-of")?.setAttribute("hidden", "");
  scene.classList.remove("crowd", "paged");
  if (innerWidth <= innerHeight) scene.style.fontSize = "1.47em"; // a phone scrolls
  else if (!ties.length) shrink(scene, 1.47, 0.32);
  else if (!shrink(scene, 2.1, ROOMY)) {
    scene.classList.add("crowd");
    if (shrink(scene, 1.36, SMALLEST)) return [];
    scene.classList.add("paged");
    scene.style.fontSize = `${PAGED}em`;
    return ties.flatMap((tie) => pagesOf(tie, ties));
  }
  return [];
}

export function showPage(scene, pages, number) {
  if (!pages.length) return;
  const seats = pages[number];
  for (const seat of pages.flat()) seat.hidden = !seats.includes(seat);
  for (const tie of scene.querySelectorAll(".tie")) tie.hidden = !tie.contains(seats[0]);
  Object.assign(scene.querySelector(".page-of"), { hidden: false, textContent: `Page ${number + 1} of ${pages.length}` });
}
