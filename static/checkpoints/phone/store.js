// The phone's IndexedDB. Its layout is a released format, set out in docs/offline.md.

const STORES = ["draws", "notes"];
const PATIENCE = 8000;
let connection = null;

function connect() {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("cardrally", 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("draws", { keyPath: "draw.id" });
      opening.result.createObjectStore("notes", { keyPath: ["token", "name"] });
    };
    opening.onsuccess = () => {
      opening.result.onversionchange = () => opening.result.close();
      resolve(opening.result);
    };
    opening.onerror = () => reject(opening.error);
  });
}

function attempt(mode, work) {
  let timer;
  return new Promise((resolve, reject) => {
    timer = setTimeout(() => reject(new Error("The phone's storage doesn't answer")), PATIENCE);
    connection ??= connect();
    connection
      .then((database) => {
        const transaction = database.transaction(STORES, mode, { durability: "strict" });
        try {
          const outcome = work(...STORES.map((name) => transaction.objectStore(name)));
          transaction.oncomplete = () => resolve(outcome?.());
          transaction.onabort = () => reject(transaction.error);
        } catch (error) {
          transaction.abort(); // or the writes before the one that threw would be kept
          throw error;
        }
      })
      .catch(reject);
  }).finally(() => clearTimeout(timer));
}

/** Safari drops a background page's connection, so a failure gets a new one. Every `work` can be done twice. */
async function transact(mode, work) {
  try {
    return await attempt(mode, work);
  } catch {
    connection?.then(
      (database) => database.close(),
      () => {},
    );
    connection = null;
    return attempt(mode, work);
  }
}

/** Every pass's draws, and this pass's notes. */
export function read(token) {
  return transact("readonly", (draws, notes) => {
    const [records, noted] = [draws.getAll(), notes.getAll(IDBKeyRange.bound([token], [token, []]))];
    return () => ({
      records: records.result,
      notes: Object.fromEntries(noted.result.map(({ name, value }) => [name, value])),
    });
  });
}

/** All of it or none. It is on the disk when the promise resolves. */
export function write(token, records, noted = {}) {
  return transact("readwrite", (draws, notes) => {
    for (const record of records) draws.put(record);
    for (const [name, value] of Object.entries(noted)) notes.put({ token, name, value });
  });
}

/** This browser's name, which is `suggested` the first time. */
export function deviceName(suggested) {
  return transact("readwrite", (draws, notes) => {
    const known = notes.get(["", "device"]);
    known.onsuccess = () => known.result ?? notes.put({ token: "", name: "device", value: suggested });
    return () => known.result?.value ?? suggested;
  });
}
