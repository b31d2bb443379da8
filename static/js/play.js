// A game in progress. The book says what is tracked, and the browser keeps it. Other scripts use `window.skirmishPlay`.
import { drawControls } from "./play/controls.js";
import { begin, documentOf, tallies } from "./play/game.js";
import { marks } from "./play/marks.js";
import { drawOnto, drawPieces } from "./play/models.js";
import { enemyFrom } from "./play/ops.js";
import { all, allow, page, pieceOf, pieces, rules } from "./play/page.js";
import { drawScoreSheet } from "./play/score-sheet.js";
import { KEY, addStep, canUndo, forgetSteps, loadGame, saveGame, takeStep } from "./play/storage.js";
import { settleCommandPoints } from "./play/turns.js";

const UNDONE_SHOWN = 3000; // milliseconds
let game;
let opponent = null;
let undoneTimer;
let closed = false; // the result stands, so no mark may change

const read = () => documentOf(game);
const save = () => saveGame({ ...read(), previous: game.previous });
const announce = () => document.dispatchEvent(new CustomEvent("play:changed"));

// A roster in a campaign has these notices once a battle of its is confirmed.
const offer = document.getElementById("battle-over");
const clearedNotice = document.getElementById("battle-cleared");
const reportedAt = Date.parse(page.dataset.finished);
const begunBeforeReport = () => game.begun !== null && game.begun <= reportedAt;
const agreesWithReport = () => Object.entries(clearedNotice.dataset).every(([name, count]) => tallies(game)[name] === Number(count));

// Makes this a game of its own, whatever the device's clock says.
function keepPlaying() {
  game.begun = Math.max(Date.now(), reportedAt + 1);
}

function clear() {
  const previous = game.begun === null ? game.previous : read();
  game = begin(null);
  game.previous = previous;
}

// Works out what follows from the marks and from the opponent's, and draws it all.
function refresh() {
  if (opponent) game.enemy = enemyFrom(opponent);
  settleCommandPoints(game);
  drawPieces(game, pieces);
  drawControls(game);
  drawScoreSheet(game, opponent);
  for (const button of all("[data-do=undo]")) allow(button, canUndo());
  if (offer) offer.hidden = !begunBeforeReport();
  if (closed) for (const control of all("[data-do]")) control.disabled = true;
}

function showUndone(words) {
  const note = document.getElementById("undone");
  if (!note) return;
  note.textContent = words;
  note.hidden = false;
  clearTimeout(undoneTimer);
  undoneTimer = setTimeout(() => (note.hidden = true), UNDONE_SHOWN);
}

// These act on the game as a whole, where `marks` act on a part of it.
const actions = {
  ...marks,
  reset() {
    clear();
    return "A new game has begun.";
  },
  keep() {
    keepPlaying();
    return "The game is kept.";
  },
  restore() {
    if (game.previous) game = begin({ ...game.previous, previous: game.previous });
    keepPlaying();
    return "The game is back.";
  },
  undo() {
    const step = takeStep();
    game = begin({ ...step.before, previous: game.previous });
    showUndone(`Undone: ${step.words}`);
    return `Undone: ${step.words}`;
  },
};

function act(name, control) {
  const before = read();
  const words = actions[name](game, control, control && pieceOf(control));
  if (name !== "undo" && JSON.stringify(read()) !== JSON.stringify(before)) addStep(before, words);
  if (name !== "reset" && name !== "undo") game.begun ??= Date.now();
  if (game.begun !== null) game.marked = Math.max(Date.now(), game.begun);
  if (clearedNotice) clearedNotice.hidden = true;
  refresh();
  save();
  document.getElementById("said").textContent = words;
  announce();
}

function press(control) {
  if (!control || control.getAttribute("aria-disabled") === "true") return;
  if (Object.hasOwn(actions, control.dataset.do)) act(control.dataset.do, control);
}

// A tap beside an open tip closes it, and must not also press what lies beneath.
let closing = false;
addEventListener("pointerdown", ({ target }) => {
  closing = Boolean(page.showPopover && page.querySelector(":popover-open")) && !target.closest("[popover]");
});
// Nor must a double tap on a button that goes away press the one that takes its place.
let lastPressed = null;
page.addEventListener("click", (event) => {
  const control = event.target.closest("button[data-do]");
  if (closing && event.detail) event.preventDefault();
  else if (event.detail < 2 || !lastPressed || lastPressed.offsetParent) {
    lastPressed = control;
    press(control);
  }
});
page.addEventListener("change", ({ target }) => press(target.closest("[data-do]")));

function resume() {
  const kept = loadGame();
  game = begin(kept);
  refresh();
  return kept;
}
// Another tab may have moved the game on, or signed out.
addEventListener("storage", ({ key }) => [KEY, `${KEY}:undo`].includes(key) && page.isConnected && resume());
addEventListener("pageshow", ({ persisted }) => persisted && page.isConnected && resume());
new BroadcastChannel("skirmish:sign-out").onmessage = () => {
  page.replaceWith(document.getElementById("signed-out").content);
  document.title = "Signed out · Skirmish";
};
if (resume()) {
  // With the report's tallies and no mark since, it is that battle's game. If in doubt, the player is asked instead.
  if (begunBeforeReport() && game.marked <= reportedAt && agreesWithReport()) {
    clear();
    forgetSteps();
    refresh();
    clearedNotice.hidden = false;
  }
  save(); // an edit to the roster may have changed the tallies
}

window.skirmishPlay = {
  read,
  drawOnto,
  // Takes up this side's document from elsewhere. Undo cannot go back past marks that were made there.
  replace(kept) {
    if (kept?.marked !== game.marked) forgetSteps();
    game = begin(kept);
    refresh();
    save();
  },
  // The other side's marks can change this side's score and command points, which is then announced as a mark is.
  setOpponent(theirs) {
    const before = JSON.stringify(read());
    opponent = theirs;
    refresh();
    if (JSON.stringify(read()) === before) return;
    save();
    announce();
  },
  // Takes no more marks, and leaves the game to be read.
  close() {
    closed = true;
    page.classList.add("closed");
    refresh();
  },
  // Reveals the primary op and counts the final score, in a game that has ops.
  finish() {
    if (rules.ops && !game.ops.final) act("finish");
  },
};
page.classList.add("listening");
