// A tap counts only if the control under the finger has been there, with the same meaning, for a moment.
// A control with `data-run` is tapped in runs on purpose, and keeps up with a quick thumb.
"use strict";

const MOMENT_MS = 500;
const FINGER_PIXELS = 40;
const CONTROLS = "a[href], button, summary, label.button";
const shield = document.querySelector("#shield");

let lastTap = null; // its place, its control, and whether its work is still going on
let shieldTimer = 0;

function aroundTheFinger({ x, y }) {
  return new DOMRect(x - FINGER_PIXELS, y - FINGER_PIXELS, 2 * FINGER_PIXELS, 2 * FINGER_PIXELS);
}

// The shield lies over the page, and takes the second half of a double tap.
function raiseTheShield({ left, top, width, height }) {
  Object.assign(shield.style, { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` });
  shield.hidden = false;
  clearTimeout(shieldTimer);
  shieldTimer = setTimeout(lowerTheShield, MOMENT_MS);
}

function lowerTheShield() {
  if (lastTap?.isWorking) shieldTimer = setTimeout(lowerTheShield, MOMENT_MS / 5);
  else shield.hidden = true;
}

function noteTheTap(event) {
  const control = event.target.closest(CONTROLS);
  if (event.target === shield || !event.detail || !control) return;
  lastTap = { x: event.x, y: event.y, isInARun: control.matches("[data-run]") };
  shield.hidden = true;
  if (lastTap.isInARun) return;
  // Beside controls that are tapped in runs, it covers no more than the one that was tapped.
  raiseTheShield(control.closest("#mark") ? control.getBoundingClientRect() : aroundTheFinger(event));
}

// For a tap whose answer comes from the computer, however slow that is.
async function whileShielded(work, ownTap) {
  if (ownTap) ownTap.isWorking = true;
  try {
    await work();
  } finally {
    if (ownTap) ownTap.isWorking = false;
  }
}

function meaningOf(control) {
  if (control.matches("[data-run]")) return `${control.form?.getAttribute("id")} ${control.value}`;
  const target = control.getAttribute("href") ?? control.form?.getAttribute("id") ?? control.id;
  return `${target} ${control.value} ${control.matches("svg a") ? "" : control.textContent}`;
}

function controlsNow() {
  const controls = [...document.querySelectorAll(`#page :is(${CONTROLS})`)];
  return new Map(controls.map((each) => [each, { box: each.getBoundingClientRect(), meaning: meaningOf(each) }]));
}

function isDifferent(was, now) {
  return !was || was.meaning !== now.meaning || Math.hypot(was.box.x - now.box.x, was.box.y - now.box.y) > 8;
}

// After a tap, only what is now under that finger is a surprise. Otherwise, all that has changed is.
function guardWhatChanges(change, isForATap) {
  const before = controlsNow();
  change();
  const changed = [...controlsNow()].filter(([control, now]) => isDifferent(before.get(control), now));
  if (!isForATap) {
    for (const [control] of changed) {
      clearTimeout(control.dataset.fresh);
      control.dataset.fresh = setTimeout(() => delete control.dataset.fresh, MOMENT_MS);
    }
  } else if (lastTap) {
    const { x, y } = lastTap;
    const under = changed.find(([, { box }]) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom);
    if (under) raiseTheShield(under[0].closest("#mark") ? under[1].box : aroundTheFinger(lastTap));
  }
}

document.addEventListener("click", noteTheTap, true);
shield.addEventListener("click", (event) => event.stopPropagation());
shield.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the keyboard up
