// The server draws every page. This script fetches them, sends taps in their order, and sends photos.
"use strict";

const PHOTO_PIXELS = 2000;
const DOUBLE_TAP_MS = 500;
const DOUBLE_TAP_PIXELS = 30;
const TRIES = 3;
const $ = (selector) => document.querySelector(selector);
const words = $("#words").dataset;

// Taps and pages go one after another, so that each starts from the page that the last one left.
let queue = Promise.resolve();
let waiting = 0;
let ownTaps = 0;
let lastChoice = null; // the click on it
const choicesOnTheirWay = new Set();
let openCamera = null; // WebKit closes the camera when nothing holds its input
let galleryPhotos = 0; // that are still to be sent; until then, nobody knows which games they are

function inTurn(work, unreachable) {
  waiting += 1;
  queue = queue.then(work).catch(() => unreachable && toast(unreachable)).finally(() => (waiting -= 1));
}

async function ask(url, options = {}, seconds = 8) {
  const stop = new AbortController();
  const timer = setTimeout(() => stop.abort(), seconds * 1000);
  try {
    const response = await fetch(url, { referrerPolicy: "same-origin", signal: stop.signal, ...options });
    $("#offline").hidden = true;
    return response;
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

// Changes only what differs, so that typed text, focus and an open camera all stay.
function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  if (old.matches("output")) return;
  const isOurs = (name) => name === "open" || name === "aria-pressed";
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !isOurs(name)) old.removeAttribute(name);
  }
  for (const { namespaceURI, name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value || isOurs(name)) continue;
    old.setAttributeNS(namespaceURI, name, value);
    if (name === "value" && old !== document.activeElement) old.value = value;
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

const reason = (response) => (response.status === 403 ? words.oldLink : response.text());

// Only a tap adds to the history. Otherwise Back would be undone by a page that leads on.
async function show(response, isForATap = true) {
  if (response.status === 204) return;
  const isAPage = response.status !== 403 && response.headers.get("Content-Type")?.includes("html");
  if (!isAPage) return void toast(await reason(response));
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
  const known = [...document.querySelectorAll("[data-scroll]")].map((each) => each.id);
  const isElsewhere = new URL(response.url).pathname !== location.pathname;
  history[isElsewhere && isForATap ? "pushState" : "replaceState"](null, "", response.url);
  update($("#page"), fresh.querySelector("#page"));
  const news = [...document.querySelectorAll("[data-scroll]")].filter((each) => !known.includes(each.id));
  const hasNewTop = $("[data-scroll]")?.id !== known[0];
  if (isElsewhere || (hasNewTop && !$(".seat + .question"))) scrollTo(0, 0);
  if (news[0]?.matches(".seat ~ .question")) news[0].scrollIntoView({ block: news[0].offsetHeight > innerHeight - 80 ? "start" : "nearest" });
}

const refresh = async (version = "") => show(await ask(location.href, { headers: { "X-Version": version } }), false);

function tap(work) {
  ownTaps += 1;
  clearErrors();
  inTurn(() => work().finally(() => (ownTaps -= 1)), words.untapped);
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
  await show(response);
  if (!response.redirected) await refresh();
  if (response.ok && !form.querySelector("[data-send]")) form.reset();
  return response.ok;
}

function fieldsOf(form) {
  const body = new URLSearchParams(new FormData(form));
  if (form.getAttribute("id") === "done") {
    for (const input of document.querySelectorAll("[data-with=done]")) body.set(input.name, input.value);
  }
  return body;
}

// A page is left only when all that was typed on it has been taken.
async function keepWhatIsTyped() {
  for (const input of document.querySelectorAll("[data-send], [data-keep], [data-ask]")) {
    if (input.value.trim() === input.defaultValue) continue;
    if (input.dataset.ask) toast(input.dataset.ask);
    if (input.dataset.ask || !(await send(input.form, input.form.getAttribute("action"), fieldsOf(input.form)))) {
      input.scrollIntoView({ block: "center" });
      return false;
    }
  }
  return true;
}

// The second half of a double tap on a choice would hit whatever the first has brought there.
function ignoreADoubleTap(event) {
  const isSoon = lastChoice && event.timeStamp - lastChoice.timeStamp < DOUBLE_TAP_MS;
  const isNear = isSoon && Math.hypot(event.x - lastChoice.x, event.y - lastChoice.y) < DOUBLE_TAP_PIXELS;
  if (isNear && event.detail) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    const form = event.target.closest("button")?.form;
    const isAChoice = form?.matches(":not(.follows), #done") && !event.target.dataset.sign;
    lastChoice = isAChoice && event.detail ? event : null;
  }
}

document.addEventListener("click", ignoreADoubleTap, true);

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
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const { name, value } = event.submitter ?? {};
  const action = event.submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const asTapped = fieldsOf(form);
  // A quick tap on a form that follows means the page that the tap before it is about to bring.
  const follows = form.matches(".follows");
  const isQueued = ownTaps > 0;
  const choice = `${action} ${value} ${asTapped}`;
  if (!follows && choicesOnTheirWay.has(choice)) return;
  choicesOnTheirWay.add(choice);
  tap(async () => {
    try {
      const isOnScreen = form.isConnected && form.getAttribute("action") === action;
      if (follows && isQueued && (!isOnScreen || event.submitter?.disabled)) return;
      const body = follows && isQueued ? fieldsOf(form) : asTapped;
      if (name) body.set(name, value);
      if ((await send(form, action, body)) && action.includes("/do/swap")) scrollTo(0, 0);
    } finally {
      choicesOnTheirWay.delete(choice);
    }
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
    if (!galleryPhotos) inTurn(refresh);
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
    if (!response.ok) toast(about(await reason(response)));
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

history.scrollRestoration = "manual";
addEventListener("toggle", ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }), true);
addEventListener("popstate", () => inTurn(refresh));
setInterval(() => document.hidden || waiting || galleryPhotos || inTurn(() => refresh($("#page").dataset.version)), 700);
