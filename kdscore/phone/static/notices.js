// Draws the notices about the photos in the outbox.
// After a final notice, a photo is sent again only if a person asks for that.
// A final notice is dropped, with its photo, once the phone shows a new current game.
"use strict";

const MOST_LETTERS_OF_NAMES = 40;

const gameOnTheScreen = () => $("#page").dataset.game;
const unusedPhotos = () => [...outbox.values()].filter((each) => each.notice && !each.notice.isFinal);
const isRefused = ({ notice }) => notice?.isFinal && !notice.choices;

function notify(photo, notice) {
  change(photo, { notice, isLate: true });
}

// Forgets the photos whose final notice belongs to another game than the current one on screen.
// A notice belongs to the game on which it was first shown, so that none is dropped unseen.
function endOldNotices() {
  const game = gameOnTheScreen();
  for (const photo of outbox.values()) {
    if (!game || !photo.notice?.isFinal) continue;
    if (!photo.notice.game) change(photo, { notice: { ...photo.notice, game } });
    if (photo.notice.game !== game && "current" in $("#page").dataset) forget(photo);
  }
}

function textOf(photo) {
  const { text, isFinal } = photo.notice;
  const isElsewhere = isFinal && gameOnTheScreen() && gameOf(photo) !== gameOnTheScreen();
  const sentences = [text, isElsewhere && words.ofAnotherGame, photo.isOnlyInMemory && !isFinal && words.notStored];
  return sentences.filter(Boolean).join(" ");
}

function grouped(photos, keyOf) {
  const groups = new Map();
  for (const photo of photos) groups.set(keyOf(photo), [...(groups.get(keyOf(photo)) ?? []), photo]);
  return groups;
}

// Brings the notices on the screen up to date. Photos with the same notice share one.
function drawNotices() {
  endOldNotices();
  const noticed = [...outbox.values()].filter((each) => each.notice);
  const groups = grouped(noticed, (each) => JSON.stringify([textOf(each), each.notice.choices?.map(({ label }) => label)]));
  const wanted = new Map([...groups].map(([key, photos]) => [key + photos.map((each) => each.id), photos]));
  for (const note of document.querySelectorAll("#tray .kept")) {
    if (wanted.delete(note.dataset.key)) continue;
    note.querySelectorAll("img").forEach((picture) => URL.revokeObjectURL(picture.src));
    note.remove();
    if (!noticed.length) bringIntoView($(".problem[data-scroll]")); // the notice may have hidden this question
  }
  if (wanted.size) clearErrors();
  for (const [key, photos] of wanted) drawNotice(photos).dataset.key = key;
}

function drawNotice(photos) {
  const text = textOf(photos[0]);
  const allNames = photos.map((each) => each.name).join(", ");
  const areTooLong = photos.length > 1 && allNames.length > MOST_LETTERS_OF_NAMES;
  const names = areTooLong ? `${photos[0].name} +${photos.length - 1}` : allNames;
  const note = newToast(text.includes(names) ? text : `${names}: ${text}`, "error");
  note.classList.add("kept");
  const pictures = added(note, "span", "pictures");
  const answers = added(note, "span", "answers");
  added(note, "small", "hold").textContent = words.hold;
  const letGo = () => {
    photos.forEach(forget);
    drawNotices();
  };
  const offerTheUsual = () => offer(answers, usualAnswers(photos));
  const askFirst = () => offer(answers, [{ label: words.noKeep, take: offerTheUsual }, { label: words.yesThrowAway, take: letGo }], words.throwAway);
  note.querySelector(".close").onclick = isRefused(photos[0]) ? letGo : askFirst;
  offerTheUsual();
  Promise.all(photos.map((photo) => showThePicture(photo, pictures))).then(() => ($("#tray").scrollTop = note.offsetTop));
  return note;
}

function usualAnswers(photos) {
  const choose = (index) => {
    for (const photo of photos) sendTo(photo, photo.notice.choices[index].url);
    drawNotices();
  };
  return (photos[0].notice.choices ?? []).map(({ label }, index) => ({ label, take: () => choose(index) }));
}

function offer(row, answers, question = "") {
  row.replaceChildren();
  if (question) added(row, "b", "").textContent = question;
  for (const { label, take } of answers) {
    const button = added(row, "button", "");
    button.textContent = label;
    button.onclick = take;
  }
}

// Adds a photo's preview to a notice, with a link to save it.
// Each photo has its own link, because iOS starts only one download for each tap.
async function showThePicture(photo, pictures) {
  const copy = await copyOf(photo).catch(() => undefined);
  if (!copy) return;
  const figure = added(pictures, "span", "");
  const picture = Object.assign(added(figure, "img", ""), { loading: "lazy", alt: photo.name, src: URL.createObjectURL(copy) });
  const download = photo.name.includes(".") ? photo.name : `${photo.name}.${copy.type.split("/")[1] || "jpg"}`;
  Object.assign(added(figure, "a", "button"), { href: picture.src, download, textContent: words.save });
}

function added(parent, tag, className) {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}
