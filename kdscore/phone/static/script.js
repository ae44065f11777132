// The server draws every page. This script fetches them, and sends taps in their order.
"use strict";

const TRIES = 3;
const SECONDS_FOR_A_REPLY = 8;
const NO_CONTENT = 204;
const FORBIDDEN = 403;
const $ = (selector) => document.querySelector(selector);
const words = $("#words").dataset;

// Taps and pages go one after another, so that each starts from the page that the last one left.
let queue = Promise.resolve();
let waiting = 0;
let ownTaps = 0;
let fieldsJustSent = new Set();

function inTurn(work, unreachable) {
  waiting += 1;
  queue = queue.then(work).catch(() => unreachable && toast(unreachable)).finally(() => (waiting -= 1));
}

// Fetches a URL with a time limit, and shows the offline notice if that fails.
// `fetch` resolves when the headers arrive, so the body needs a timer too.
async function ask(url, options = {}, seconds = SECONDS_FOR_A_REPLY) {
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), seconds * 1000);
  try {
    const response = await fetch(url, { signal: stop.signal, ...options });
    clearTimeout(timer);
    timer = setTimeout(() => stop.abort(), SECONDS_FOR_A_REPLY * 1000);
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

const errors = () => document.querySelectorAll("#tray .toast.error:not(#offline, .kept)");

function newToast(text, kind) {
  const note = $("#toast").content.firstElementChild.cloneNode(true);
  note.classList.add(kind);
  note.firstElementChild.textContent = text;
  return $("#tray").appendChild(note);
}

function toast(text) {
  errors().forEach((old) => old.firstElementChild.textContent === text && old.remove());
  const note = newToast(text, "error");
  note.onclick = () => note.remove();
}

function clearErrors() {
  errors().forEach((note) => note.remove());
}

function isBeingTyped(input) {
  return input.value.trim() !== input.defaultValue;
}

// Makes the node `old` match `fresh`. It changes only what differs, so that typed text, focus and
// an open camera all stay.
function update(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  if (old.matches("output, [data-own]")) return;
  // A "was-" field holds what the field before it showed when typing began. It keeps that value
  // until the typed text has been sent.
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

function show(response, isForATap = true) {
  const hasNews = response.status !== NO_CONTENT;
  if (hasNews) showThePage(response, isForATap);
  goOnWithThePhotos(hasNews && response.ok);
}

// Shows the page or the error in a response. Only a tap adds to the browser's history, because
// otherwise a page that redirects would undo Back.
function showThePage(response, isForATap) {
  if (response.status === FORBIDDEN) return void (unusedPhotos().length || toast(words.oldLink)); // the notice of a waiting photo already says so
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
  if (isElsewhere) scrollTo(0, 0);
  const cards = cardsToSee();
  const news = cards.filter((each) => !known.includes(each.id));
  if (isElsewhere || news.length || cards.length < known.length) bringIntoView(news.find((each) => each.matches(".problem")) ?? cards[0]);
}

// Scrolls to a card, such as a question or the result.
function bringIntoView(card) {
  if (!card) return;
  if (!card.matches(".seat ~ *")) return scrollTo(0, 0);
  const room = innerHeight - $("#top").offsetHeight - $("#tray").offsetHeight;
  card.scrollIntoView({ block: card.offsetHeight > room - 24 ? "start" : "nearest" });
}

const load = (version = "") => ask(location.href, { headers: { "X-Version": version } });
const refresh = async (version) => show(await load(version), false);

// Queues the work of a tap. The work is dropped if an earlier tap has led to another page.
function tap(work) {
  ownTaps += 1;
  clearErrors();
  const path = location.pathname;
  const ownTap = lastTap;
  const ifStillHere = async () => path === location.pathname && whileShielded(work, ownTap);
  inTurn(() => ifStillHere().finally(() => (ownTaps -= 1)), words.untapped);
}

const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

// Posts a form's fields, with retries, shows the next page, and returns whether the tap was taken.
// The tap's id lets the server tell a request that is sent again from a second tap.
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

// Sends all text that is typed but not yet sent, and returns whether the page may be left.
async function keepWhatIsTyped() {
  const path = location.pathname;
  for (const input of document.querySelectorAll("[data-send], [data-keep]")) {
    if (!isBeingTyped(input)) continue;
    if (!(await send(input.form, input.form.getAttribute("action"), fieldsOf(input.form)))) {
      input.scrollIntoView({ block: "center" });
      return false;
    }
    if (path !== location.pathname) return false; // sending the text has led to a question
  }
  return true;
}

document.addEventListener("click", (event) => {
  if (!event.target.closest("input, label")) document.activeElement.closest("[data-send]")?.blur(); // Safari does not blur the field by itself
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
  } else if (event.target.matches("[inputmode=numeric]") && !isBeingTyped(event.target)) {
    event.target.select(); // otherwise 40 typed over 50 would make 5040
  }
});

document.addEventListener("submit", (event) => {
  event.preventDefault();
  const form = event.target;
  const button = event.submitter;
  const action = form.getAttribute("action");
  const fields = () => {
    const body = fieldsOf(form);
    if (button?.name) body.set(button.name, button.value);
    return body;
  };
  const asTapped = fields();
  // If earlier taps are still queued, a form of the class "follows" is sent with the fields of the
  // page that those taps bring, and not with the fields that it had when it was tapped.
  const follows = form.matches(".follows") && ownTaps > 0;
  tap(async () => {
    const isOnScreen = form.isConnected && form.getAttribute("action") === action;
    if (follows && (!isOnScreen || button?.disabled || button?.isConnected === false)) return;
    if (button?.dataset.ask && [...document.querySelectorAll("input:not([type], [data-send])")].some(isBeingTyped)) return toast(button.dataset.ask);
    if ((await send(form, action, follows ? fields() : asTapped)) && action.includes("/do/swap")) scrollTo(0, 0);
  });
});

// Shows the total of the typed sum as a preview. The computer works it out again when it is saved.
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
});

history.scrollRestoration = "manual";
document.documentElement.classList.toggle("standalone", navigator.standalone === true);
new ResizeObserver(() => document.documentElement.style.setProperty("--tray", `${$("#tray").offsetHeight}px`)).observe($("#tray"));
bringIntoView(cardsToSee()[0]);
addEventListener("toggle", ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }), true);
addEventListener("popstate", () => inTurn(() => refresh()));
setInterval(() => document.hidden || waiting || inTurn(() => refresh($("#page").dataset.version)), 700);
