// A step of counting together. The page brings all its phases, so no tap waits for the computer.
"use strict";

const PAUSE_MS = 600; // to see the last number; it also outlasts a double tap
const ROW_MS = 900;
const SUM_MS = 1600;

let pause = null; // until the next phase
let rowTimers = [];

const all = (step, selector) => [...step.querySelectorAll(selector)];

function nextPhase(step) {
  const phases = step.dataset.phases.split(" ");
  clearTimeout(pause?.timer);
  pause = null;
  stopCountingRows(step);
  step.dataset.phase = phases[phases.indexOf(step.dataset.phase) + 1];
}

function endThePhase(step, afterwards = () => {}) {
  const goOn = () => {
    if (!step.isConnected) return;
    nextPhase(step);
    afterwards();
  };
  pause = { step, timer: setTimeout(goOn, PAUSE_MS) };
}

function count(thing, step) {
  const kind = thing.dataset.thing;
  if (kind !== step.dataset.phase || thing.matches(".counted")) return;
  clearErrors();
  thing.classList.add("counted");
  const number = all(step, `[data-thing=${kind}].counted`).length;
  thing.querySelector("text").textContent = number;
  step.querySelector(`[data-count=${kind}]`).textContent = number;
  if (!step.querySelector(`[data-thing=${kind}]:not(.counted)`)) endThePhase(step);
}

function choose(numeral, step) {
  if (pause?.step === step) return;
  if (!numeral.matches("[data-right]")) {
    numeral.classList.add("tried");
    return countTheRows(step, Number(numeral.parentNode.dataset.start));
  }
  numeral.classList.add("primary");
  endThePhase(step, step.dataset.phase === "total" ? () => leaveSoon(step) : undefined);
}

// A child who has found the new total needs no arrow, unless the computer does not answer.
function leaveSoon(step) {
  step.classList.add("leaving");
  setTimeout(async () => {
    if (step.isConnected && !ownTaps) step.querySelector(".on").click();
    await queue;
    step.classList.remove("leaving");
  }, SUM_MS);
}

function countTheRows(step, start) {
  if (rowTimers.length && step.matches(".by-row")) return; // it is under way
  const shown = step.querySelector(".by-rows");
  const rows = all(step, "[data-row]");
  stopCountingRows(step);
  step.classList.add("by-row");
  shown.textContent = start || "";
  let soFar = start;
  rowTimers = rows.map((row, index) => {
    const lightUp = () => {
      row.classList.add("counted");
      soFar += Number(row.dataset.row);
      shown.textContent = soFar;
      if (row === rows.at(-1)) rowTimers = [];
    };
    return setTimeout(lightUp, (index + 1) * ROW_MS);
  });
}

function stopCountingRows(step) {
  rowTimers.forEach(clearTimeout);
  rowTimers = [];
  step.classList.remove("by-row");
  all(step, "[data-row]").forEach((row) => row.classList.remove("counted"));
  step.querySelector(".by-rows")?.replaceChildren();
}

const totalsLeft = (step) => all(step, "[data-total]:enabled").sort((one, other) => one.dataset.total - other.dataset.total);

// A total that comes too early stays, and the smallest is pointed out.
function putInOrder(total, step) {
  const left = totalsLeft(step);
  if (total.dataset.total !== left[0].dataset.total) return left[0].classList.add("next");
  const bar = total.querySelector(".bar");
  bar.hidden = false;
  step.querySelector(".place").replaceWith(bar);
  total.disabled = true;
  if (left.length === 1) endThePhase(step);
}

function showTheAnswer(step) {
  const phase = step.dataset.phase;
  all(step, `[data-thing=${phase}]`).forEach((thing) => count(thing, step));
  totalsLeft(step).forEach((total) => putInOrder(total, step));
  if (pause?.step !== step) nextPhase(step);
}

// A small finger slides, and then there is no click.
function touch({ target }) {
  const thing = target.closest("[data-thing]");
  if (thing) count(thing, target.closest(".step"));
}

document.addEventListener("pointerdown", touch);
document.addEventListener("keydown", (event) => ["Enter", " "].includes(event.key) && touch(event));
document.addEventListener("click", (event) => {
  const step = event.target.closest(".step");
  const button = event.target.closest("button");
  if (!step) return;
  if (button?.matches(".numeral")) choose(button, step);
  else if (button?.matches("[data-total]:enabled")) putInOrder(button, step);
  else if (button?.matches(".show")) showTheAnswer(step);
  else touch(event);
});
