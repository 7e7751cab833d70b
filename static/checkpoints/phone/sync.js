// One exchange with the server: the draws go first, then the closing, and the sheet comes back.

import { Trouble, getSheet, postClose, postDraws } from "./api.js";
import { REOPENED, answerTo, ownRecords, strays, unsent } from "./outbox.js";
import { phone, remember } from "./phone.js";

const BATCH = 100; // small enough to get through on one bar of signal
const MOST = 500; // the server's limit
const HEARD_EVERY = 20000;

/** Draws that were confirmed together stay together: two cars can swap cards only within one request. */
function batchOf(records) {
  let end = BATCH;
  while (end < MOST && records[end] && records[end].draw.at === records[end - 1].draw.at) end += 1;
  return records.slice(0, end);
}

async function send(address, batch, pass) {
  const { results, epoch } = await postDraws(
    address,
    batch.map(({ draw }) => draw),
    pass,
  );
  const answered = batch.map((record, index) => {
    const { status, reason } = results[index];
    return { ...record, answer: { status, reason, epoch } };
  });
  await remember(answered, { epoch });
}

async function close(address) {
  const asked = phone.notes.closing;
  if (!asked || (asked.epoch && asked.epoch === phone.notes.epoch)) return;
  const records = ownRecords().filter((record) => answerTo(record)?.status !== "refused");
  const { closed, missing, epoch } = await postClose(
    address,
    records.map(({ draw }) => draw.id),
  );
  const again = missing.map((id) => ({ ...phone.records.get(id), answer: null }));
  // A card confirmed in the meantime has reopened the sheet.
  await remember(again, closed && phone.notes.closing === asked ? { epoch, closing: { epoch } } : { epoch });
}

export async function refresh(address) {
  const { closing, sheet: known, heard } = phone.notes;
  const { closed, ...sheet } = await getSheet(address, known);
  const notes = sheet.unchanged ? {} : { sheet, epoch: sheet.epoch };
  if (closed === false && closing?.epoch === sheet.epoch && closing === phone.notes.closing)
    Object.assign(notes, REOPENED);
  if (Object.keys(notes).length || !(Math.abs(Date.now() - heard) < HEARD_EVERY))
    await remember([], { ...notes, heard: Date.now() });
}

/** A revoked pass reads nothing, so the names go. Its own draws stay, and it still learns of a restore. */
async function standDown(address) {
  const { sheet } = phone.notes;
  if (sheet?.version) await remember([], { sheet: { ...sheet, version: null, revoked: true, cars: [], draws: [] } });
  await send(address, []);
}

export async function exchange(address) {
  while (unsent().length) await send(address, batchOf(unsent()));
  await close(address);
  try {
    await refresh(address);
  } catch (trouble) {
    if (trouble.code === "revoked_pass") await standDown(address);
    throw trouble;
  }
}

export async function sendStrays(address) {
  for (const pass of new Set(strays().map((record) => record.token))) {
    const left = () => strays().filter((record) => record.token === pass);
    try {
      while (left().length) await send(address, batchOf(left()), pass);
    } catch (trouble) {
      if (!(trouble instanceof Trouble)) throw trouble; // otherwise the list goes on saying that they wait
    }
  }
}
