// Stores the photos that no saved game has yet, so that they survive a reload if the browser allows.
// A photo's details are stored at once, and its bytes as soon as they have been read.
"use strict";

const STORED = "photo-";
const SECONDS_FOR_THE_DATABASE = 5;
const outbox = new Map(); // the photos by id, in the order in which they were chosen
const copies = new Map(); // by id: a promise of the bytes, or of nothing if they are lost

let database = null; // a promise of the connection
let lastRead = Promise.resolve(); // a picker's files are read one after another
let storing = Promise.resolve();

// Returns the result of `work`, or undefined if it throws.
// A browser may refuse all storage, and the photos then last only as long as the page.
function ifAllowed(work) {
  try {
    return work();
  } catch {
    return undefined;
  }
}

// Returns a promise that fails after a few seconds, because WebKit may never answer a request.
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

// Runs `work` on the store of photos. If that fails, it tries once more with a new connection,
// because WebKit may close the connection in the background.
const inTheDatabase = (work) => inOneTransaction(work).catch(() => inOneTransaction(work));

function remember(photo) {
  outbox.set(photo.id, photo);
  try {
    localStorage.setItem(STORED + photo.id, JSON.stringify(photo));
  } catch {
    photo.isOnlyInMemory = true;
  }
}

// Changes and stores a photo's details, unless the photo has been forgotten meanwhile.
function change(photo, changes) {
  if (outbox.has(photo.id)) remember(Object.assign(photo, changes));
}

function forget({ id }) {
  outbox.delete(id);
  copies.delete(id);
  ifAllowed(() => localStorage.removeItem(STORED + id));
  storing = storing.then(() => inTheDatabase((store) => store.delete(id))).catch(() => {});
}

// Reads and stores a photo's bytes at once, because a picker's file can change or be empty later.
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
  if (!stored || stored instanceof Blob) return stored; // an older release stored a Blob
  return new Blob([stored.bytes], { type: stored.type });
}

// Returns the photos of every tab, the oldest first.
function storedPhotos() {
  const keys = ifAllowed(() => Object.keys(localStorage)) ?? [];
  const photos = keys.filter((key) => key.startsWith(STORED)).map((key) => JSON.parse(localStorage.getItem(key)));
  return photos.sort((one, other) => one.chosenAt - other.chosenAt);
}

// Returns the address of a photo's game. The photo's URL starts with /games/ and that address.
const gameOf = (photo) => photo.url?.split("/")[2];
