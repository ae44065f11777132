// Takes photos and sends them. A photo leaves the outbox when a saved game has it, a retake
// replaces it, or a person throws it away.
// `photo_route.py` lists the computer's replies.
"use strict";

const PHOTO_PIXELS = 2000;
const SECONDS_FOR_A_PHOTO = 90;
const SECONDS_BETWEEN_TRIES = 3;
const CONFLICT = 409;
const UNUSABLE = [413, 422];
const OPEN_CAMERA = "open-camera";

let openCamera = null; // WebKit closes the camera when nothing holds its input
let sending = Promise.resolve(); // photos go one after another, in the order in which they were chosen
let isSendingPlanned = false;
let lastTry = 0;

const withoutTheSecret = (url) => url.slice(words.root.length); // so that a new link can still send the photo
const isToBeSent = (photo) => outbox.has(photo.id) && !photo.notice?.isFinal;
const notUsed = (text, choices) => ({ outcome: "not-used", notice: { text, choices, isFinal: true } });
const failed = (photo) => notUsed(words.failed, [{ label: words.again, url: photo.url }]);

function takePhotos(input, { url, reading, player, name }) {
  clearErrors();
  const files = [...input.files];
  const chosen = { choice: newId(), url: withoutTheSecret(url), player, reading };
  // Without a player, nothing says that two photos show the same kingdom.
  if (files.length) forgetEarlier(chosen, (old) => (player ? !old.isHeld : isRefused(old)));
  files.forEach((file, index) => {
    const photo = { ...chosen, id: newId(), chosenAt: Date.now() + index, name: player ?? name ?? file.name };
    remember(photo);
    keepACopy(photo, file);
  });
  input.value = "";
  input.onchange = null;
  noteTheCamera(null);
  drawNotices();
  sendWhatWaits();
}

// Forgets the photos of the same game and player for which `isReplaced` is true, in every tab.
function forgetEarlier(photo, isReplaced) {
  for (const old of [...storedPhotos(), ...outbox.values()]) {
    if (gameOf(old) === gameOf(photo) && old.player === photo.player && isReplaced(old)) forget(old);
  }
}

// Sends the waiting photos again after a reply from the computer, at most every few seconds.
// If the page has changed (`hasNews`), it sends them at once, because a game may have been saved.
function goOnWithThePhotos(hasNews) {
  if (hasNews) drawNotices();
  if (hasNews || Date.now() - lastTry > SECONDS_BETWEEN_TRIES * 1000) sendWhatWaits();
}

function sendWhatWaits() {
  if (isSendingPlanned) return;
  isSendingPlanned = true;
  sending = sending.then(async () => {
    isSendingPlanned = false;
    const waiting = [...outbox.values()].filter(isToBeSent);
    try {
      for (const photos of grouped(waiting, (each) => (each.choice ?? each.id) + each.url).values()) await sendTogether(photos);
    } catch {
      // The computer did not answer, so the remaining photos are not tried: each would wait as long.
      for (const photo of waiting.filter(isToBeSent)) notify(photo, { text: words.unsent });
    }
    lastTry = Date.now();
    drawNotices();
  });
}

// Uploads photos that were chosen together, and asks the computer to use them.
// If some were sent before, it asks first, because the computer may still have them.
async function sendTogether(photos) {
  const mayBeThere = photos.some((each) => each.wasSent);
  const reply = mayBeThere ? await askToUse(photos) : null;
  if (reply && reply.outcome !== "unknown") return heed(photos, reply);
  const busy = newToast(photos[0].reading, "busy");
  try {
    await heed(photos, (await uploadEach(photos, busy)) ?? (await askToUse(photos)));
  } finally {
    busy.remove();
  }
}

// Uploads the photos one by one. Returns the reply that stopped them all, or null if none did.
async function uploadEach(photos, busy) {
  for (const [index, photo] of photos.entries()) {
    if (!isToBeSent(photo)) continue;
    const progress = words.readingSeveral.replace("{number}", index + 1).replace("{count}", photos.length);
    if (photos.length > 1) busy.firstElementChild.textContent = progress;
    const reply = await upload(photo, photos.slice(0, index).filter(isToBeSent));
    if (reply.outcome === "not-used") notify(photo, reply.notice);
    else if (reply.outcome !== "read") return reply;
  }
  return null;
}

async function upload(photo, earlier) {
  const copy = await copyOf(photo).catch(() => null);
  if (copy === null) return failed(photo);
  if (!copy) return notUsed(words.lost);
  // A smaller copy would lack the date, and the detail that a whole table needs.
  const body = photo.player ? await shrunk(copy).catch(() => copy) : copy;
  if (body.size > Number(words.mostBytes)) return notUsed(words.tooLarge);
  const url = addressOf([...earlier, photo]);
  if (photo.wasSent) url.searchParams.set("again", 1);
  change(photo, { wasSent: true, isHeld: false });
  return replyIn(await ask(url, { method: "POST", body }, SECONDS_FOR_A_PHOTO), photo);
}

async function askToUse(chosen) {
  const photos = chosen.filter(isToBeSent);
  if (!photos.length) return { outcome: "stopped" };
  const url = addressOf(photos);
  url.pathname += "/use";
  return replyIn(await ask(url, { method: "POST" }), photos[0]);
}

function addressOf(photos) {
  const url = new URL(words.root + photos[0].url, location);
  url.searchParams.set("photos", photos.map((each) => each.id).join(","));
  return url;
}

function replyIn({ ok, status, text }, photo) {
  if (ok) return JSON.parse(text);
  if (UNUSABLE.includes(status)) return notUsed(text);
  if (status === FORBIDDEN) return { outcome: "stopped", notice: { text: words.keptForTheNewLink } };
  if (status === CONFLICT) return { outcome: "stopped", notice: { text: `${text} ${words.unsent}` } };
  return failed(photo);
}

// Acts on the computer's reply about these photos: forgets them, holds them or shows a notice.
async function heed(chosen, { outcome, notice }) {
  const photos = chosen.filter(isToBeSent);
  if (outcome === "unknown" || !photos.length) return;
  if (outcome !== "saved" && outcome !== "held") return photos.forEach((photo) => notify(photo, notice));
  const [first] = photos;
  const hasJustArrived = !first.isHeld;
  if (first.player) forgetEarlier(first, (old) => old.chosenAt < first.chosenAt);
  for (const photo of photos) {
    if (outcome === "saved") forget(photo);
    else change(photo, { notice, isHeld: true });
  }
  drawNotices();
  if (!hasJustArrived) return;
  // A photo that has waited may belong to another game than the one on the screen. Then its game is shown.
  const isElsewhere = first.isLate && gameOf(first) !== gameOnTheScreen();
  inTurn(async () => (isElsewhere ? show(await ask(`${words.root}/games/${gameOf(first)}/`)) : refresh()));
  await queue;
}

// Sends a photo to the URL that a person chose on its notice, or forgets it if the URL is empty.
function sendTo(photo, url) {
  if (!url) return forget(photo);
  change(photo, { url, notice: null, wasSent: false, isHeld: false });
  sendWhatWaits();
}

async function shrunk(file) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, PHOTO_PIXELS / Math.max(picture.width, picture.height));
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [picture.width * scale, picture.height * scale].map(Math.round);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  return (scale < 1 && (await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.88)))) || file;
}

// Records which camera is open, or that none is, so that a reloaded page can report a lost photo.
// Android may discard the page while the camera is open, and the photo with it.
function noteTheCamera(camera) {
  ifAllowed(() => (camera ? sessionStorage.setItem(OPEN_CAMERA, JSON.stringify(camera)) : sessionStorage.removeItem(OPEN_CAMERA)));
}

function goOnAfterALoad() {
  for (const photo of storedPhotos()) outbox.set(photo.id, { ...photo, isLate: true, wasSent: true });
  const camera = ifAllowed(() => JSON.parse(sessionStorage.getItem(OPEN_CAMERA)));
  noteTheCamera(null);
  if (camera) {
    const { url, player, name } = camera;
    const { notice } = notUsed(words.lost);
    remember({ id: newId(), chosenAt: Date.now(), url: withoutTheSecret(url), player, name: player ?? name, notice });
  }
  goOnWithThePhotos(true);
}

document.addEventListener("click", ({ target }) => {
  noteTheCamera(target.matches("[capture]") && target.dataset);
  if (target.type !== "file") return;
  // The page may change while the camera is open, and may even lose this input.
  const asShown = { ...target.dataset };
  openCamera = target;
  openCamera.onchange = () => takePhotos(target, asShown);
});
document.addEventListener("cancel", () => noteTheCamera(null), true);
document.addEventListener("change", ({ target }) => target.type === "file" && takePhotos(target, target.dataset));

// Drops a photo from this tab's outbox when another tab has sent it or thrown it away.
addEventListener("storage", ({ key, newValue }) => {
  if (!newValue && outbox.delete(key?.slice(STORED.length))) drawNotices();
});

$("#no-script").remove();
goOnAfterALoad();
