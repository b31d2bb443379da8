// The shared part of a game's page: the connection, the opponent's side, and End game.
import { ask, catchUp, countMark, hasUnsent, keepOwnMarks, state, stored, useServerMarks } from "./sync.js";

const POLL = 2000; // milliseconds
const play = window.skirmishPlay;
const byId = (id) => document.getElementById(id);
const section = byId("shared-game");
const drawn = {}; // what each part shows, so that it is left alone until that changes
let applying = false;

function redraw(part, content, drawPart) {
  if (drawn[part] === content) return;
  drawn[part] = content;
  drawPart();
}

function connectionInWords() {
  if (state.problem === "offline") return "Offline. Carry on: your marks are sent when the connection is back.";
  if (state.problem) return state.problem;
  if (!state.heard) return "Connecting…";
  if (state.conflict) return "Not sending marks until you choose.";
  const { stage, opponent } = state.news;
  if (hasUnsent() && stage !== "ended") return "Sending…";
  if (!opponent?.marks || !state.news.is_scored) return "Connected.";
  return `Connected. ${opponent.player} has ${opponent.marks.tallies?.vp ?? 0} VP.`;
}

// Where this phone runs the other side too, it may have marks that the server has yet to see.
function marksOf({ side, marks }) {
  const ledger = side && stored(`skirmish:game:${side}:sync`);
  const local = ledger?.made > ledger?.sent && stored(`skirmish:game:${side}`);
  return local ? { ...local, secret: undefined, previous: undefined } : marks;
}

function drawOpponent(opponent) {
  redraw("cards", opponent.cards_mark, () => (byId("their-cards").innerHTML = opponent.cards));
  const marks = marksOf(opponent);
  redraw("marks", JSON.stringify([opponent.cards_mark, marks]), () => play.drawOnto(byId("their-cards"), marks));
  redraw("score", JSON.stringify([marks, play.read()]), () => {
    applying = true;
    play.setOpponent(marks);
    applying = false;
  });
}

function showTheirs(shown) {
  byId("show-theirs").setAttribute("aria-pressed", shown);
  byId("their-cards").hidden = !shown;
  byId("play").classList.toggle("showing-theirs", shown);
}

function draw() {
  if (!section.isConnected) return;
  const words = connectionInWords();
  redraw("connection", words, () => (byId("connection").textContent = words));
  byId("connection").classList.toggle("trouble", Boolean(state.problem));
  byId("newer-marks").hidden = !state.conflict;
  if (!state.news) return;
  const { stage, own, opponent, result } = state.news;
  for (const node of document.querySelectorAll("[data-stages]")) node.hidden = !node.dataset.stages.split(" ").includes(stage);
  byId("ready").disabled = own.ready;
  if (byId("choose")) byId("choose").hidden = own.ready;
  byId("other-side").hidden = !opponent?.address;
  if (opponent?.address) byId("other-side").href = opponent.address;
  if (opponent) byId("readiness").textContent = `${opponent.player} ${opponent.ready ? "is ready" : "is not ready yet"}.`;
  if (opponent?.marks) {
    drawOpponent(opponent);
  } else {
    showTheirs(false);
    redraw("score", null, () => play.setOpponent(null));
  }
  if (stage === "ended") redraw("closed", true, play.close);
  redraw("result", result, () => (byId("result").innerHTML = result));
}

let queue = Promise.resolve();
let waiting = 0;
function inTurn(work) {
  waiting += 1;
  queue = queue.then(() => section.isConnected && work()).catch(reportError).finally(() => (waiting -= 1));
}
const sync = () => waiting < 2 && inTurn(() => catchUp(draw, byId("result").offsetParent !== null));

// Takes a step on the server, once it has this side's latest marks.
function step(route, body) {
  inTurn(async () => {
    await catchUp(draw, true);
    let refusal = state.conflict ? "First choose which marks should stand." : state.problem && connectionInWords();
    if (!refusal) refusal = await ask(route, { method: "POST", body }).catch(() => "That needs a connection. Try again.");
    byId("result-error").textContent = refusal ?? "";
    byId("result-error").hidden = !refusal || route !== "accept";
    draw();
  });
}

document.addEventListener("play:changed", () => {
  if (applying) return;
  countMark();
  sync();
});
section.addEventListener("click", ({ target }) => {
  if (target.closest("#ready")) step("ready");
  if (target.closest("#show-theirs")) showTheirs(byId("their-cards").hidden);
  if (target.closest("[data-finish]")) play.finish();
  if (target.dataset.keep) {
    if (target.dataset.keep === "mine") keepOwnMarks();
    else useServerMarks();
    sync();
  }
});
byId("result").addEventListener("submit", (event) => {
  event.preventDefault();
  step("accept", new URLSearchParams(new FormData(event.target)));
});
addEventListener("online", sync);
document.addEventListener("visibilitychange", sync);
setInterval(() => !document.hidden && !waiting && state.news?.stage !== "ended" && sync(), POLL);
draw();
sync();
