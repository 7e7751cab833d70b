// The face of a card, a die or a stamp, with the same markup as the `card` template filter.

export const RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
export const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };
export const PIPS = ["1", "2", "3", "4", "5", "6"];
export const STAMP = "stamp";
const RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split(" ");

export const rankName = (rank) => RANK_NAMES[RANKS.indexOf(rank)];

/** Its look, the sign on it and its name. */
function read(card, faces) {
  if (!card) return [`empty among-${faces}`, "", `still to ${faces === "dice" ? "roll" : "draw"}`];
  if (card === STAMP) return [STAMP, "", STAMP];
  if (faces === "dice" && PIPS.includes(card)) return ["die", card, rankName(card) ?? "one"];
  const [, rank, suit] = /^(.*?)([SHDC]?)$/.exec(card);
  return [suit || "plain", rank, rankName(rank) + (suit && ` of ${SUITS[suit]}`)];
}

/** `card` is "K" or "10H", or among dice "3". With none, it is a slot that is still to fill. */
export function cardFace(card, faces = "ranks") {
  const [look, sign, name] = read(card, faces);
  const face = document.createElement("span");
  face.className = `pc pc-${look}`;
  face.dataset.rank = sign;
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", name);
  face.appendChild(document.createElement("b")).textContent = sign;
  return face;
}
