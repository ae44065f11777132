// The photos that are in no game yet. They stay on the phone through a reload, as far as the browser lets them.
// What is known of each is stored at once, and its bytes as soon as they are read.
"use strict";

const STORED = "photo-";
const outbox = new Map(); // by id, in the order in which they were chosen
const copies = new Map(); // by id: a promise of the bytes, or of nothing if they are lost

const database = new Promise((done, fail) => {
  const request = indexedDB.open("kdscore");
  request.onupgradeneeded = () => request.result.createObjectStore("photos");
  request.onsuccess = () => done(request.result);
  request.onerror = fail;
  setTimeout(fail, 3000); // Safari may never answer
}).catch(() => null);

// A browser may refuse all storage. The photos then last as long as the page.
function ifAllowed(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

async function inTheDatabase(work) {
  const opened = await database;
  return new Promise((done, fail) => {
    const transaction = opened.transaction("photos", "readwrite");
    const request = work(transaction.objectStore("photos"));
    transaction.oncomplete = () => done(request.result);
    transaction.onabort = fail;
  }).catch(() => undefined);
}

function remember(photo) {
  outbox.set(photo.id, photo);
  ifAllowed(() => localStorage.setItem(STORED + photo.id, JSON.stringify(photo)));
}

function forget(photo) {
  outbox.delete(photo.id);
  copies.delete(photo.id);
  ifAllowed(() => localStorage.removeItem(STORED + photo.id));
  inTheDatabase((store) => store.delete(photo.id));
}

let copying = Promise.resolve();

// A picker's file can change or come back empty while it waits, so it is read early. One at a time is in memory.
function keepACopy({ id }, file) {
  const read = async () => new Blob([await file.arrayBuffer()], { type: file.type });
  const copy = copying.then(read).then((blob) => (blob.size ? blob : undefined), () => undefined);
  copies.set(id, copy);
  copying = copy.then(async (blob) => {
    if (!blob || !outbox.has(id)) return;
    await inTheDatabase((store) => store.put(blob, id));
    const stored = await inTheDatabase((store) => store.get(id));
    if (stored && outbox.has(id)) copies.set(id, Promise.resolve(stored));
  });
}

function restoreTheOutbox() {
  const keys = ifAllowed(() => Object.keys(localStorage)) ?? [];
  const photos = keys.filter((key) => key.startsWith(STORED)).map((key) => JSON.parse(localStorage.getItem(key)));
  for (const photo of photos.sort((one, other) => one.chosenAt - other.chosenAt)) {
    outbox.set(photo.id, photo);
    copies.set(photo.id, inTheDatabase((store) => store.get(photo.id)));
  }
}
