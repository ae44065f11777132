// A photo leaves the outbox only when a game has it, or a person lets it go. Until then it has a notice.
"use strict";

const PHOTO_PIXELS = 2000;
const SECONDS_FOR_A_PHOTO = 90;
const MULTIPLE_CHOICES = 300;
const UNUSABLE = [413, 422];
const OPEN_CAMERA = "open-camera";

let openCamera = null; // WebKit closes the camera when nothing holds its input
let sending = Promise.resolve(); // photos go one after another, so that a retake arrives last

const isSendingFromTheGallery = () => [...outbox.values()].some((each) => !each.player && !each.notice);
const unusedPhotos = () => [...outbox.values()].filter((each) => each.notice && !each.notice.isFinal);
const withoutTheSecret = (url) => url.slice(words.root.length); // so that the next link can send it

function sendPhotos(input, { url, reading, player }) {
  clearErrors();
  const files = [...input.files];
  for (const old of outbox.values()) {
    if (player && files.length && old.player === player && old.notice?.isFinal) forget(old);
  }
  files.forEach((file, index) => {
    const progress = words.readingSeveral.replace("{number}", index + 1).replace("{count}", files.length);
    const photo = { id: newId(), chosenAt: Date.now() + index, url: withoutTheSecret(url), player };
    photo.name = player ?? file.name;
    photo.reading = files.length > 1 ? progress : reading;
    sendPhoto(photo);
    keepACopy(photo, file);
  });
  input.value = "";
  input.onchange = null;
  noteTheCamera(null);
  drawNotices();
}

function sendPhoto(photo) {
  photo.notice = null;
  remember(photo);
  sending = sending.then(async () => {
    if (photo.notice || !outbox.has(photo.id)) return;
    const busy = newToast(photo.reading, "busy");
    await upload(photo).catch(giveUpSending);
    // Until all from the gallery have come, nobody knows which games they are.
    if (!isSendingFromTheGallery()) inTurn(() => refresh());
    drawNotices();
    await queue;
    busy.remove();
  });
}

async function upload(photo) {
  const copy = await copies.get(photo.id);
  if (!copy) return notify(photo, { text: words.lost, isFinal: true });
  // A smaller copy would lack the date, by which photos from the gallery are divided into games.
  const body = photo.player ? await shrunk(copy).catch(() => copy) : copy;
  if (body.size > Number(words.mostBytes)) return notify(photo, { text: words.tooLarge, isFinal: true });
  const url = new URL(words.root + photo.url, location);
  url.searchParams.set("tap", photo.id);
  if (photo.isLate) url.searchParams.set("late", 1);
  const { ok, status, text } = await ask(url, { method: "POST", body }, SECONDS_FOR_A_PHOTO);
  if (ok) return arrive(photo, JSON.parse(text).page);
  if (UNUSABLE.includes(status)) return notify(photo, { text, isFinal: true });
  if (status === FORBIDDEN) return notify(photo, { text: words.keptForTheNewLink, choices: [] });
  if (status !== MULTIPLE_CHOICES) return notify(photo, { text: status < 500 ? `${text} ${words.unsent}` : words.unsent });
  const { question, choices } = JSON.parse(text);
  return notify(photo, { text: question, choices });
}

function arrive(photo, page) {
  forget(photo);
  // Its game is shown, unless the photo has gone straight to the one on the screen.
  const isOnScreen = location.pathname.startsWith(new URL(page, location).pathname);
  if (photo.isLate && !isOnScreen) inTurn(async () => show(await ask(page)));
}

function notify(photo, notice) {
  if (outbox.has(photo.id)) remember(Object.assign(photo, { notice, isLate: true }));
}

// The photos behind it would each wait just as long.
function giveUpSending() {
  for (const photo of outbox.values()) {
    if (!photo.notice) notify(photo, { text: words.unsent });
  }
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

// Photos with the same notice share it.
function drawNotices() {
  const groups = new Map();
  for (const photo of outbox.values()) {
    if (!photo.notice) continue;
    const key = JSON.stringify([photo.notice.text, photo.notice.choices?.map((each) => each.label)]);
    groups.set(key, [...(groups.get(key) ?? []), photo]);
  }
  const wanted = new Map([...groups].map(([key, photos]) => [key + photos.map((each) => each.id), photos]));
  for (const note of document.querySelectorAll("#tray .kept")) {
    if (wanted.delete(note.dataset.key)) continue;
    note.querySelectorAll("img").forEach((picture) => URL.revokeObjectURL(picture.src));
    note.remove();
    if (!outbox.size) bringIntoView($(".problem[data-scroll]")); // the notice may have kept the eye from it
  }
  if (wanted.size) clearErrors();
  for (const [key, photos] of wanted) drawNotice(photos).dataset.key = key;
}

function drawNotice(photos) {
  const { text, isFinal } = photos[0].notice;
  const names = photos.map((each) => each.name).join(", ");
  const note = newToast(text.includes(names) ? text : `${names}: ${text}`, "error");
  note.classList.add("kept");
  const pictures = added(note, "span", "pictures");
  const answers = added(note, "span", "answers");
  const letGo = () => {
    photos.forEach(forget);
    drawNotices();
  };
  const offerTheUsual = () => offer(answers, usualAnswers(photos, pictures));
  const askFirst = () => offer(answers, [{ label: words.noKeep, take: offerTheUsual }, { label: words.yesThrowAway, take: letGo }], words.throwAway);
  note.querySelector(".close").onclick = isFinal ? letGo : askFirst;
  offerTheUsual();
  Promise.all(photos.map((photo) => showThePicture(photo, pictures))).then(() => ($("#tray").scrollTop = note.offsetTop));
  return note;
}

function usualAnswers(photos, pictures) {
  const { choices, isFinal } = photos[0].notice;
  const sendTo = (urlOf) => () => {
    for (const photo of photos) {
      photo.url = urlOf(photo);
      if (photo.url) sendPhoto(photo);
      else forget(photo);
    }
    drawNotices();
  };
  const answers = (choices ?? []).map(({ label }, index) => ({
    label,
    take: sendTo((photo) => withoutTheSecret(photo.notice.choices[index].url)),
  }));
  if (!choices && !isFinal) answers.push({ label: words.again, take: sendTo((photo) => photo.url) });
  return [...answers, { label: words.save, take: () => save(pictures), kind: "download" }];
}

function offer(row, answers, question = "") {
  row.replaceChildren();
  if (question) added(row, "b", "").textContent = question;
  for (const { label, take, kind } of answers) {
    const button = added(row, "button", kind ?? "");
    button.textContent = label;
    button.onclick = take;
  }
  added(row, "small", "hold").textContent = words.hold;
}

async function showThePicture(photo, pictures) {
  const copy = await copies.get(photo.id);
  if (!copy) return;
  const picture = added(pictures, "img", "");
  picture.loading = "lazy";
  picture.alt = photo.name;
  picture.dataset.file = photo.player ? `${photo.player}.${copy.type.split("/")[1] || "jpg"}` : photo.name;
  picture.src = URL.createObjectURL(copy);
}

function save(pictures) {
  for (const picture of pictures.children) {
    Object.assign(document.createElement("a"), { href: picture.src, download: picture.dataset.file }).click();
  }
}

function added(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

// Android may discard the page while the camera is open, and the photo with it.
function noteTheCamera(player) {
  ifAllowed(() => (player ? sessionStorage.setItem(OPEN_CAMERA, player) : sessionStorage.removeItem(OPEN_CAMERA)));
}

function goOnAfterALoad() {
  restoreTheOutbox();
  const player = ifAllowed(() => sessionStorage.getItem(OPEN_CAMERA));
  noteTheCamera(null);
  if (player) remember({ id: newId(), chosenAt: Date.now(), name: player, player });
  for (const photo of outbox.values()) {
    photo.isLate = true;
    if (!photo.notice?.isFinal) sendPhoto(photo);
  }
  drawNotices();
}

document.addEventListener("click", ({ target }) => {
  noteTheCamera(target.type === "file" && target.dataset.player);
  if (target.type !== "file") return;
  // The page may change while the camera is open, and may even lose this input.
  const asShown = { ...target.dataset };
  openCamera = target;
  openCamera.onchange = () => sendPhotos(target, asShown);
});
document.addEventListener("cancel", () => noteTheCamera(null), true);
document.addEventListener("change", ({ target }) => target.type === "file" && sendPhotos(target, target.dataset));

// Another tab has sent a photo, or let it go.
addEventListener("storage", ({ key, newValue }) => {
  if (!newValue && outbox.delete(key?.slice(STORED.length))) drawNotices();
});

$("#no-script").remove();
goOnAfterALoad();
