// What this phone knows: a working copy of its storage, and how things stand with the server.

import * as store from "./store.js";

export const token = location.pathname.split("/")[2];
export const phone = {
  device: null,
  records: new Map(), // by id, for every pass that was opened here: { token, order, draw, answer }
  notes: {},
  revision: 0, // goes up when the records or the sheet change
  trouble: null, // why the last try didn't reach the server: { code, message }
  reachedAt: null, // the address at which the server last answered
  loaded: false, // until then there may be unsent draws that this page hasn't seen
  cannotStore: false,
};

const news = new EventTarget();
const otherTabs = window.BroadcastChannel && new BroadcastChannel("cardrally");
let writes = 0;

export const announce = (name = "change") => news.dispatchEvent(new Event(name));
export const on = (name, listener) => news.addEventListener(name, listener);

export function newId() {
  // randomUUID needs HTTPS, which a laptop on a hotspot doesn't have.
  const digits = crypto.getRandomValues(new Uint8Array(31)).reduce((all, byte) => all + (byte % 16).toString(16), "");
  return digits.replace(/(.{8})(.{4})(.{3})(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}

/** Takes in what is stored, which another tab may have added to. */
export async function load() {
  try {
    phone.device ??= await store.deviceName(newId());
    const before = writes;
    const { records, notes } = await store.read(token);
    if (writes !== before) return await load(); // this tab has moved on since
    for (const record of records) phone.records.set(record.draw.id, record);
    Object.assign(phone.notes, notes);
    phone.revision += 1;
    if (!phone.loaded) phone.cannotStore = false;
    phone.loaded = true;
  } catch {
    phone.cannotStore = true;
  }
  announce();
}

function take(records, notes) {
  writes += 1;
  for (const record of records) phone.records.set(record.draw.id, record);
  Object.assign(phone.notes, notes);
  if (records.length || notes.sheet) phone.revision += 1;
  announce();
}

async function stored(records, notes) {
  const done = await store.write(token, records, notes).then(
    () => true,
    () => false,
  );
  phone.cannotStore = !done || !phone.loaded;
  return done;
}

/** For what the monitor did: nothing shows until it is on the disk. Gives whether it is. */
export async function save(records, notes = {}) {
  if (!(await stored(records, notes))) {
    announce();
    return false;
  }
  take(records, notes);
  otherTabs?.postMessage(token);
  announce("saved");
  return true;
}

/** For what the server said, which it would say again: it shows even if it can't be stored. */
export async function remember(records, notes = {}) {
  take(records, notes);
  await stored(records, notes);
  announce();
}

// A tab that hears of new draws sends them too: the one that made them may be closed next.
otherTabs?.addEventListener("message", () => load().then(() => announce("saved")));
