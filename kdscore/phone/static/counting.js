// Runs one step of counting together. The page holds all its phases, so no tap needs the computer.
"use strict";

const PAUSE_MS = 600; // long enough to see the last number, and longer than a double tap
const ROW_MS = 900;
const SUM_MS = 1600;

let pause = null; // the step and the timer of the pause before the next phase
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

// Goes on to the next step by itself, shortly after a child has found the new total.
// The arrow comes back if the computer does not answer.
function leaveSoon(step) {
  step.classList.add("leaving");
  setTimeout(async () => {
    if (step.isConnected && !ownTaps) step.querySelector(".on").click();
    await queue;
    step.classList.remove("leaving");
  }, SUM_MS);
}

// Lights the rows of the sum one by one, and shows the running count from `start`.
function countTheRows(step, start) {
  if (rowTimers.length && step.matches(".by-row")) return; // the rows are already being counted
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

// Moves a tapped total into the chart if it is the smallest left. Otherwise points out the smallest.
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

// Counts the square or crown that was touched. It does not wait for a click, because a small
// finger often slides, and then no click comes.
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
