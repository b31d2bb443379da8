// Keeps the game in this browser, and beside it the earlier states that Undo goes back to.
import { list, page } from "./page.js";

export const KEY = page.dataset.storageKey;
const UNDO_KEY = `${KEY}:undo`;
const MOST_UNDOS = 30;
let steps = [];

function load(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

export function loadGame() {
  steps = list(load(UNDO_KEY)).filter((step) => step?.before);
  return load(KEY);
}

export function saveGame(marks) {
  try {
    localStorage.removeItem(UNDO_KEY); // so that the game has the room first
    localStorage.setItem(KEY, JSON.stringify(marks));
  } catch {
    document.getElementById("unsaved").hidden = false;
  }
  try {
    if (steps.length) localStorage.setItem(UNDO_KEY, JSON.stringify(steps));
  } catch {
    // Undo still works until the page is closed.
  }
}

export const canUndo = () => steps.length > 0;
export const takeStep = () => steps.pop();

export function addStep(before, words) {
  steps = [...steps, { before, words }].slice(-MOST_UNDOS);
}

export function forgetSteps() {
  steps = [];
}
