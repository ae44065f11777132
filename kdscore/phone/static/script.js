// The server draws every page. This script fetches them, sends taps in their order, and sends photos.
"use strict";

const TRIES = 3;
const PHOTO_PIXELS = 2000;
const MULTIPLE_CHOICES = 300;
const FORBIDDEN = 403;
const $ = (selector) => document.querySelector(selector);
const words = $("#words").dataset;

// Taps and pages go one after another, so that each starts from the page that the last one left.
let queue = Promise.resolve();
let waiting = 0;
let ownTaps = 0;
let openCamera = null; // WebKit closes the camera when nothing holds its input
let galleryPhotos = 0; // that are still to be sent; until then, nobody knows which games they are
let fieldsJustSent = new Set();

function inTurn(work, unreachable) {
  waiting += 1;
  queue = queue.then(work).catch(() => unreachable && toast(unreachable)).finally(() => (waiting -= 1));
}

async function ask(url, options = {}, seconds = 8) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), seconds * 1000);
  try {
    const response = await fetch(url, { referrerPolicy: "same-origin", signal: stop.signal, ...options });
    clearTimeout(timer);
    const text = await response.text();
    $("#offline").hidden = true;
    const { ok, status, redirected, headers } = response;
    return { ok, status, redirected, text, url: response.url, isHtml: headers.get("Content-Type")?.includes("html") };
  } catch (error) {
    $("#offline").hidden = false;
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

function toast(text, kind = "error") {
  const note = $("#toast").content.firstElementChild.cloneNode(true);
  note.classList.add(kind);
  note.firstElementChild.textContent = text;
  note.onclick = ({ target }) => (target.closest(".close") || !note.matches(".kept")) && note.remove();
  for (const old of document.querySelectorAll("#tray .toast.error:not(#offline, .kept)")) {
    if (kind === "error" && old.firstElementChild.textContent === text) old.remove();
  }
  return $("#tray").appendChild(note);
}

function clearErrors() {
  document.querySelectorAll("#tray .toast.error:not(#offline, .kept)").forEach((note) => note.remove());
}

function isBeingTyped(input) {
  return input.value.trim() !== input.defaultValue;
}

// Changes only what differs, so that typed text, focus and an open camera all stay.
function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  if (old.matches("output")) return;
  // A "was-" field says what the field before it showed when typing began, until that has been sent.
  if (old.matches("[name^=was-]") && isBeingTyped(old.previousElementSibling) && !fieldsJustSent.has(old.name)) return;
  const isOurs = (name) => ["open", "aria-pressed", "data-fresh"].includes(name);
  const keepsItsText = old.matches("input:not([type])") && isBeingTyped(old);
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !isOurs(name)) old.removeAttribute(name);
  }
  for (const { namespaceURI, name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value || isOurs(name)) continue;
    old.setAttributeNS(namespaceURI, name, value);
    if (name === "value" && !keepsItsText) old.value = value;
  }
  const key = (node) => node.nodeName + (node.getAttribute?.("id") ?? "");
  const unused = [...old.childNodes];
  const children = [...fresh.childNodes].map((child) => {
    const index = unused.findIndex((each) => key(each) === key(child));
    if (index < 0) return child;
    update(unused[index], child);
    return unused.splice(index, 1)[0];
  });
  unused.forEach((node) => node.remove());
  children.forEach((child, index) => {
    if (old.childNodes[index] !== child) old.insertBefore(child, old.childNodes[index] ?? null);
  });
}

// Only a tap adds to the history. Otherwise Back would be undone by a page that leads on.
function show(response, isForATap = true) {
  if (response.status === 204) return;
  if (response.status === FORBIDDEN) return void toast(words.oldLink);
  if (!response.isHtml) return void toast(response.text);
  const fresh = new DOMParser().parseFromString(response.text, "text/html");
  const isElsewhere = new URL(response.url).pathname !== location.pathname;
  history[isElsewhere && isForATap ? "pushState" : "replaceState"](null, "", response.url);
  guardWhatChanges(() => draw(fresh.querySelector("#page"), isElsewhere), isForATap);
}

const cardsToSee = () => [...document.querySelectorAll("[data-scroll]")];

function draw(page, isElsewhere) {
  const known = cardsToSee().map((each) => each.id);
  if (isElsewhere) $("#page main").replaceChildren(); // nothing typed may pass to another page's field
  update($("#page"), page);
  const news = [...document.querySelectorAll("[data-scroll]")].filter((each) => !known.includes(each.id));
  const hasNewTop = $("[data-scroll]")?.id !== known[0];
  if (isElsewhere || (hasNewTop && !$(".seat + .question"))) scrollTo(0, 0);
  if (news[0]?.matches(".seat ~ .question")) news[0].scrollIntoView({ block: news[0].offsetHeight > innerHeight - 80 ? "start" : "nearest" });
}

const load = (version = "") => ask(location.href, { headers: { "X-Version": version } });
const refresh = async (version) => show(await load(version), false);

// A tap that has waited its turn is dropped if an earlier one has led to another page.
function tap(work) {
  ownTaps += 1;
  clearErrors();
  const path = location.pathname;
  const ownTap = lastTap;
  const ifStillHere = async () => path === location.pathname && whileShielded(work, ownTap);
  inTurn(() => ifStillHere().finally(() => (ownTaps -= 1)), words.untapped);
}

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

// The id lets the server tell a request that is sent again from a second tap.
async function send(form, action, body) {
  body.set("tap", newId());
  let response;
  for (let tries = 1; !response; tries += 1) {
    response = await ask(action, { method: "POST", body }).catch((error) => {
      if (tries === TRIES) throw error;
      return new Promise((done) => setTimeout(done, 500));
    });
  }
  fieldsJustSent = new Set(body.keys());
  show(response);
  if (!response.redirected) show(await load());
  fieldsJustSent = new Set();
  for (const input of response.ok ? form.querySelectorAll("input:not([type=hidden])") : []) {
    const isStillTyped = input.matches("[data-send]:focus") || input.value !== body.get(input.name);
    if (!isStillTyped) input.value = input.defaultValue;
  }
  return response.ok;
}

function fieldsOf(form) {
  const body = new URLSearchParams(new FormData(form));
  for (const input of document.querySelectorAll(`[data-with~="${form.getAttribute("id")}"]`)) body.set(input.name, input.value);
  return body;
}

// A page is left only when all that was typed on it has been taken.
async function keepWhatIsTyped() {
  const path = location.pathname;
  for (const input of document.querySelectorAll("[data-send], [data-keep], [data-ask]")) {
    if (!isBeingTyped(input)) continue;
    if (input.dataset.ask) toast(input.dataset.ask);
    if (input.dataset.ask || !(await send(input.form, input.form.getAttribute("action"), fieldsOf(input.form)))) {
      input.scrollIntoView({ block: "center" });
      return false;
    }
    if (path !== location.pathname) return false; // it has led to a question
  }
  return true;
}

document.addEventListener("click", (event) => {
  if (!event.target.closest("input, label")) document.activeElement.closest("[data-send]")?.blur(); // Safari would not
  const link = event.target.closest("a[href]:not([target], [download])");
  const sum = event.target.closest("button.sum");
  if (link) {
    event.preventDefault();
    const url = link.getAttribute("href");
    tap(async () => (await keepWhatIsTyped()) && show(await ask(url)));
  } else if (sum) {
    const wasLit = sum.getAttribute("aria-pressed") === "true";
    document.querySelectorAll("button.sum").forEach((each) => each.setAttribute("aria-pressed", each === sum && !wasLit));
    sum.closest(".kingdom").querySelector(".stack").scrollIntoView({ block: "nearest", behavior: "smooth" });
  } else if (event.target.dataset.sign) {
    const points = $("#points");
    points.focus();
    points.setRangeText(event.target.dataset.sign, points.selectionStart, points.selectionEnd, "end");
    showTheTotal();
  } else if (event.target.type === "file") {
    // The page may change while the camera is open, and may even lose this input.
    const asShown = { ...event.target.dataset };
    openCamera = event.target;
    openCamera.onchange = ({ target }) => sendPhotos(target, asShown);
  } else if (event.target.matches("[inputmode=numeric]") && !isBeingTyped(event.target)) {
    event.target.select(); // or 40 typed over 50 would make 5040
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const button = event.submitter;
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const fields = () => {
    const body = fieldsOf(form);
    if (button?.name) body.set(button.name, button.value);
    return body;
  };
  const asTapped = fields();
  // A quick tap on a form that follows means the page that the tap before it is about to bring.
  const follows = form.matches(".follows") && ownTaps > 0;
  tap(async () => {
    const isOnScreen = form.isConnected && form.getAttribute("action") === action;
    if (follows && (!isOnScreen || button?.disabled || button?.isConnected === false)) return;
    if ((await send(form, action, follows ? fields() : asTapped)) && action.includes("/do/swap")) scrollTo(0, 0);
  });
});

// Only a preview: the computer works the sum out again when it is saved.
function showTheTotal() {
  const typed = $("#points").value.replace(/[+x×*\s]+$/i, "");
  const isASum = /^\s*\d+(\s*[+x×*]\s*\d+)*$/i.test(typed);
  const product = (term) => term.split(/[x×*]/i).reduce((soFar, factor) => soFar * factor, 1);
  $("#total").value = isASum ? `= ${typed.split("+").reduce((soFar, term) => soFar + product(term), 0)}` : "";
}

document.addEventListener("input", ({ target }) => target.id === "points" && showTheTotal());
document.addEventListener("mousedown", (event) => event.target.dataset.sign && event.preventDefault()); // keeps the keyboard up

document.addEventListener("change", ({ target }) => {
  if ("send" in target.dataset && target.checkValidity()) target.form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
  if (target.type === "file") sendPhotos(target, target.dataset);
});

function sendPhotos(input, { url, reading, player }) {
  clearErrors();
  const files = [...input.files];
  files.forEach((file, index) => {
    const progress = words.readingSeveral.replace("{number}", index + 1).replace("{count}", files.length);
    // A smaller copy would lack the date, by which photos from the gallery are divided into games.
    if (player) sendPhoto({ data: shrunk(file), url, reading, name: player });
    else sendPhoto({ data: file, url, reading: files.length > 1 ? progress : reading, name: file.name, fromGallery: 1 });
  });
  input.value = "";
  input.onchange = null;
}

let shrinking = Promise.resolve();

function shrunk(file) {
  const shrink = async () => {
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
  };
  return (shrinking = shrinking.then(shrink).catch(() => file));
}

// Photos go one after another, so that a retake arrives after the photo that it replaces.
let sending = Promise.resolve();

function sendPhoto(photo) {
  photo.id ??= newId();
  const note = toast(photo.reading, "busy");
  note.hidden = galleryPhotos > 0;
  galleryPhotos += photo.fromGallery ?? 0;
  sending = sending.then(async () => {
    note.hidden = false;
    await upload(photo);
    galleryPhotos -= photo.fromGallery ?? 0;
    if (!galleryPhotos) inTurn(() => refresh());
    await queue;
    note.remove();
  });
}

async function upload(photo) {
  const about = (text) => (text.includes(photo.name) ? text : `${photo.name}: ${text}`);
  try {
    const body = await photo.data;
    if (body.size > Number(words.mostBytes)) return void toast(about(words.tooLarge));
    const response = await ask(`${photo.url}${photo.url.includes("?") ? "&" : "?"}tap=${photo.id}`, { method: "POST", body }, 90);
    if (response.status === MULTIPLE_CHOICES) askWhichGame(photo, JSON.parse(response.text));
    else if (!response.ok) toast(about(response.status === FORBIDDEN ? words.oldLink : response.text));
    else if (photo.wasAsked) inTurn(async () => show(await ask(JSON.parse(response.text).page)));
  } catch {
    const failed = toast(about(words.unsent));
    const again = failed.querySelector(".again");
    failed.classList.add("kept");
    again.hidden = false;
    again.onclick = () => {
      failed.remove();
      sendPhoto(photo);
    };
  }
}

function askWhichGame(photo, { question, choices }) {
  const note = toast(question);
  note.classList.add("kept");
  for (const { label, url } of choices) {
    const button = note.appendChild(Object.assign(document.createElement("button"), { className: "again", textContent: label }));
    button.onclick = () => {
      note.remove();
      sendPhoto({ ...photo, url, wasAsked: true });
    };
  }
}

history.scrollRestoration = "manual";
addEventListener("toggle", ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }), true);
addEventListener("popstate", () => inTurn(() => refresh()));
setInterval(() => document.hidden || waiting || galleryPhotos || inTurn(() => refresh($("#page").dataset.version)), 700);
