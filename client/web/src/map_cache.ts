// Maps between visits. They are in IndexedDB, since a page on plain http has no Cache API.
// The cache only saves time: where storage is forbidden, full or stuck, maps are downloaded.

const STORE = "maps";
const WAIT_LIMIT_MS = 2000;

interface Entry {
  name: string;
  bytes: Uint8Array;
  /** When it was stored, and its size. As an index, it lists the entries without loading them. */
  age: [number, number];
}

function resultOf<Result>(request: IDBRequest<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("IndexedDB failed"));
  });
}

async function openStore(mode: IDBTransactionMode): Promise<IDBObjectStore> {
  const request = indexedDB.open("zeno", 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE, {keyPath: "name"}).createIndex("age", "age");
  const database = await resultOf(request);
  const store = database.transaction(STORE, mode).objectStore(STORE);
  database.close();
  return store;
}

export function loadMap(name: string): Promise<Uint8Array | undefined> {
  return new Promise((resolve) => {
    setTimeout(resolve, WAIT_LIMIT_MS);
    openStore("readonly")
      .then((store) => resultOf(store.get(name) as IDBRequest<Entry | undefined>))
      .then((entry) => resolve(entry?.bytes), () => resolve(undefined));
  });
}

export function storeMap(name: string, bytes: Uint8Array): void {
  const entry: Entry = {name, bytes, age: [Date.now(), bytes.length]};
  openStore("readwrite").then((store) => store.put(entry)).catch(() => undefined);
}

/** Removes the oldest until the rest take at most `mostBytes`. */
export function trimMaps(mostBytes: number): void {
  openStore("readwrite").then(async (store) => {
    const request = store.index("age").openKeyCursor(null, "prev");
    let total = 0;
    for (let cursor; (cursor = await resultOf(request)); cursor.continue()) {
      total += (cursor.key as Entry["age"])[1];
      if (total > mostBytes) store.delete(cursor.primaryKey);
    }
  }).catch(() => undefined);
}
