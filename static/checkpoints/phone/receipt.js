// What was last done on this page, shown on the next screen as proof and as the way to mend a slip.

let last = null;

/** `who` is a car or a player. `undo`, if there is one, gives the draws that take it back. */
export function leaveReceipt(text, who, cards, undo) {
  last = { text, who, cards, undo };
}

export const receipt = () => last;
