// The photos that no saved game has yet. They stay on the phone through a reload, as far as the browser lets them.
// What is known of each is stored at once, and its bytes as soon as they are read.
"use strict";

const STORED = "photo-";
const SECONDS_FOR_THE_DATABASE = 5;
const outbox = new Map(); // by id, in the order in which they were chosen
const copies = new Map(); // by id: a promise of the bytes, or of nothing if they are lost

let database = null; // a promise of the connection
let lastRead = Promise.resolve(); // a picker's files are read one after another
let storing = Promise.resolve();

// A browser may refuse all storage. The photos then last as long as the page.
function ifAllowed(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

// WebKit may never answer a request.
function withATimeout(start) {
  return new Promise((done, fail) => {
    setTimeout(fail, SECONDS_FOR_THE_DATABASE * 1000);
    start(done, fail);
  });
}

function openTheDatabase() {
  return withATimeout((done, fail) => {
    const request = indexedDB.open("kdscore");
    request.onupgradeneeded = () => request.result.createObjectStore("photos");
    request.onsuccess = () => done(request.result);
    request.onerror = fail;
  });
}

async function inOneTransaction(work) {
  try {
    database ??= openTheDatabase();
    const opened = await database;
    return await withATimeout((done, fail) => {
      const transaction = opened.transaction("photos", "readwrite");
      const request = work(transaction.objectStore("photos"));
      transaction.oncomplete = () => done(request.result);
      transaction.onabort = fail;
    });
  } catch (error) {
    database = null;
    throw error;
  }
}

// WebKit may close the connection in the background. The second try has a new one.
const inTheDatabase = (work) => inOneTransaction(work).catch(() => inOneTransaction(work));

function remember(photo) {
  outbox.set(photo.id, photo);
  try {
    localStorage.setItem(STORED + photo.id, JSON.stringify(photo));
  } catch {
    photo.isOnlyInMemory = true;
  }
}

// A photo that was forgotten meanwhile stays forgotten.
function change(photo, changes) {
  if (outbox.has(photo.id)) remember(Object.assign(photo, changes));
}

function forget({ id }) {
  outbox.delete(id);
  copies.delete(id);
  ifAllowed(() => localStorage.removeItem(STORED + id));
  storing = storing.then(() => inTheDatabase((store) => store.delete(id))).catch(() => {});
}

// A picker's file can change or come back empty while it waits, so it is read at once.
function keepACopy(photo, file) {
  const { type } = file;
  const read = lastRead.then(() => file.arrayBuffer()).catch(() => undefined);
  lastRead = read;
  copies.set(photo.id, read.then((bytes) => (bytes?.byteLength ? new Blob([bytes], { type }) : undefined)));
  storing = storing.then(async () => {
    const bytes = await read;
    if (!bytes?.byteLength || !outbox.has(photo.id)) return;
    try {
      await inTheDatabase((store) => store.put({ bytes, type }, photo.id)); // a private tab of WebKit refuses a Blob
    } catch {
      change(photo, { isOnlyInMemory: true });
      drawNotices();
    }
  });
}

// Returns a photo's bytes, or nothing if they are lost. It fails while the database does not answer.
async function copyOf(photo) {
  if (copies.has(photo.id) || photo.isOnlyInMemory) return copies.get(photo.id);
  const stored = await inTheDatabase((store) => store.get(photo.id));
  if (!stored || stored instanceof Blob) return stored; // the last release stored a Blob
  return new Blob([stored.bytes], { type: stored.type });
}

// Returns the photos of every tab, the oldest first.
function storedPhotos() {
  const keys = ifAllowed(() => Object.keys(localStorage)) ?? [];
  const photos = keys.filter((key) => key.startsWith(STORED)).map((key) => JSON.parse(localStorage.getItem(key)));
  return photos.sort((one, other) => one.chosenAt - other.chosenAt);
}

// A photo's address starts with /games/ and its game's.
const gameOf = (photo) => photo.url?.split("/")[2];
