// A playing card's face, with the same markup as the `card` template filter.

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");

export const rankName = (rank) => RANK_NAMES[RANKS.indexOf(rank)];

/** `card` is "K" or "10H". With none, it is a slot that is still to draw. */
export function cardFace(card) {
  const [, rank, suit] = /^(.*?)([SHDC]?)$/.exec(card ?? "");
  const face = document.createElement("span");
  face.className = `pc pc-${rank ? suit || "plain" : "empty"}`;
  face.dataset.rank = rank;
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", rank ? rankName(rank) + (suit && ` of ${SUITS[suit]}`) : "still to draw");
  face.appendChild(document.createElement("b")).textContent = rank;
  return face;
}
