// Draws the game's controls: counters, reminders, ploys and units.
import { tallies } from "./game.js";
import { inHiding } from "./marks.js";
import { counted, fate, losses, modelOf, waiting } from "./models.js";
import { byOps } from "./ops.js";
import { all, allow, counterFor, page, pieceOf, pieces, rules, showWhen, write } from "./page.js";
import { commandPoints, initiativeIn, turnOf, usesOf } from "./turns.js";

function drawCounters(game) {
  for (const stepper of all("[data-counter]")) {
    const counter = rules.counters.find(({ name }) => name === stepper.dataset.counter);
    const value = game.counters[counter.name];
    const [fewer, more] = all("button", stepper);
    write("b", value, stepper);
    allow(fewer, value > counter.start);
    allow(more, !(counter === counterFor("turn") && byOps(game) && value >= rules.ops.turns));
  }
  for (const node of all("[data-until-scored]")) node.hidden = byOps(game);
  for (const node of all("[data-once-scored]")) node.hidden = !byOps(game);
}

// The strip above the counters, which asks who has initiative and gives this turn's reminders.
function drawMoment(game) {
  const turn = turnOf(game);
  const holds = { hiding: inHiding(game) > 0, waiting: pieces.some((piece) => waiting(game, piece)) };
  holds["no-primary-op"] = byOps(game) && !game.secret.primary_op && !game.ops.final;
  holds["not-final"] = byOps(game) && !game.ops.final;
  let due = false;
  for (const reminder of all("[data-reminder]")) {
    const { first, last, only } = reminder.dataset;
    reminder.hidden = turn < Number(first) || turn > Number(last || turn) || (Boolean(only) && !holds[only]);
    due ||= !reminder.hidden;
  }
  for (const node of all("#reminders")) node.hidden = !due || Boolean(game.reminded[turn]);
  for (const node of all("#ask-initiative")) node.hidden = turn === 1 || Boolean(initiativeIn(game, turn));
  for (const button of all("[data-do=initiative]")) button.setAttribute("aria-pressed", button.value === initiativeIn(game, turn));
  write("[data-show=turn]", turn);
}

function drawPloys(game) {
  if (!rules.command) return;
  write("[data-show=command-points]", commandPoints(game));
  for (const row of all("[data-ploy]")) {
    const uses = usesOf(game, row.dataset.ploy).length;
    const usable = uses === 0 || "repeats" in row.dataset;
    showWhen({ usable, used: uses > 0 }, row);
    write("[data-show=uses]", uses > 1 ? `Used ×${uses}` : "Used", row);
    for (const button of all("[data-do=usePloy]", row)) allow(button, usable && commandPoints(game) >= Number(button.value));
  }
}

function drawUnits(game) {
  const away = pieces.filter((piece) => waiting(game, piece));
  write("[data-show=waiting]", away.length);
  write("[data-show=casualties]", counted(pieces).filter((piece) => fate(game, piece)).length);
  for (const row of all(".units [data-unit]")) {
    const { lost, size } = losses(game, pieces, row.dataset.unit);
    write("[data-show=lost]", `${lost} of ${size} lost`, row);
    row.classList.toggle("halved", lost * 2 >= size);
    showWhen({ waiting: away.some((piece) => piece.dataset.unit === row.dataset.unit) }, row);
  }
}

export function drawControls(game) {
  drawCounters(game);
  drawMoment(game);
  drawPloys(game);
  drawUnits(game);
  for (const box of all("[data-do=hide]")) {
    box.checked = modelOf(game, pieceOf(box)).hiding;
    box.disabled = !box.checked && inHiding(game) >= Number(page.dataset.hidingLimit);
  }
  write("[data-show=hidden]", inHiding(game));
  for (const [tally, count] of Object.entries(tallies(game))) write(`[data-show=${tally}]`, count);
}
