// Every draw made on this phone. None is ever removed, since a restored server asks for them all again.

import { phone, save, token } from "./phone.js";

const RECENT = 3 * 24 * 3600 * 1000;

export const REOPENED = { closing: null, reopened: true };

const inOrder = (wanted) => [...phone.records.values()].filter(wanted).sort((a, b) => a.order - b.order);

export const ownRecords = () => inOrder((record) => record.token === token);

/** An answer from before a restore no longer holds. */
export const answerTo = ({ answer }) => (answer?.epoch === phone.notes.epoch ? answer : null);

export const unsent = () => inOrder((record) => record.token === token && !answerTo(record));

// A restore doesn't bring up the cards of rallies long past.
const lostInRestore = (record) =>
  phone.notes.epoch && !answerTo(record) && Date.now() - Date.parse(record.draw.at) < RECENT;

/** Unsent draws of other passes, as when a monitor was given a new pass on the road. */
export const strays = () => inOrder((record) => record.token !== token && (!record.answer || lostInRestore(record)));

/** How many cards these records come to, once the corrections among them are applied. */
export function cardsIn(records) {
  const replaced = new Set(records.map(({ draw }) => draw.replaces));
  return records.filter(({ draw }) => draw.card && !replaced.has(draw.id)).length;
}

/** Stores draws, which reopens a closed sheet. Gives whether they are safe. */
export function addDraws(draws) {
  const last = [...phone.records.values()].reduce((most, { order }) => Math.max(most, order), 0);
  const at = new Date().toISOString();
  const records = draws
    .filter(({ id }) => !phone.records.has(id))
    .map((draw, index) => ({ token, order: last + 1 + index, draw: { ...draw, at }, answer: null }));
  return save(records, phone.notes.closing ? REOPENED : { closing: null });
}
