// Draws the score sheet of a game that has ops.
import { strength } from "./game.js";
import { OPS, byOps, killGrade, killRow, scores } from "./ops.js";
import { all, allow, clamp, counterFor, MOST, rules, showWhen, write } from "./page.js";
import { turnOf } from "./turns.js";

const sheet = document.getElementById("score");

function drawTurns(game, vp) {
  for (const stepper of all("[data-op]", sheet)) {
    const { op, turn } = stepper.dataset;
    const value = game.ops[op][turn - 1];
    const open = turn <= turnOf(game) && (op !== "tac" || Boolean(game.ops.tac_op));
    const [fewer, more] = all("button", stepper);
    write("b", value, stepper);
    allow(fewer, value > 0);
    allow(more, open && vp[op] < rules.ops.cap);
    stepper.closest("tr").classList.toggle("now", Number(turn) === turnOf(game));
  }
}

function killOpInWords({ enemy }) {
  if (!enemy.starting) return "Enter how many operatives the enemy started with.";
  const row = killRow(enemy.starting);
  const grade = killGrade(enemy);
  const parts = [`Grade ${grade}, from ${enemy.incapacitated} of ${enemy.starting} incapacitated.`];
  if (grade < row.grades.length) parts.push(`The next is at ${row.grades[grade]}.`);
  if (row.starting !== enemy.starting) parts.push(`The table has no row for ${enemy.starting}, so this uses the row for ${row.starting}.`);
  return parts.join(" ");
}

function drawKillOp(game) {
  write("[data-show=kill-words]", killOpInWords(game), sheet);
  for (const stepper of all("[data-figure]", sheet)) {
    const { figure } = stepper.dataset;
    const [fewer, more] = all("button", stepper);
    write("b", game.enemy.starting ? game.enemy[figure] : "–", stepper);
    allow(fewer, game.enemy[figure] > 0);
    allow(more, figure === "starting" || game.enemy.incapacitated < game.enemy.starting);
  }
}

function drawChoices({ ops, secret, enemy }) {
  sheet.querySelector("[data-do=critOp]").value = ops.crit_op ?? enemy.crit_op ?? "";
  for (const select of all("[data-do=chooseSecret]", sheet)) {
    select.value = ops[select.name] ?? secret[select.name] ?? "";
    select.disabled = Boolean(ops[select.name]) || ops.final;
  }
  const chosen = ["tac_op", "primary_op"].filter((name) => ops[name] ?? secret[name]);
  write("[data-show=secrets]", `${chosen.length} of 2 chosen`, sheet);
  write("[data-show=crit-op]", ops.crit_op ?? enemy.crit_op ?? "", sheet);
  write("[data-show=tac-op]", ops.tac_op ?? (secret.tac_op ? "Secret" : "Not chosen"), sheet);
  write("[data-show=primary-op]", OPS[ops.primary_op] ?? "", sheet);
}

function opponentInWords(opponent) {
  const parts = [`Opponent: ${clamp(opponent.tallies?.vp, 0, MOST)} VP.`];
  if (typeof opponent.ops?.tac_op === "string") parts.push(`Tac op: ${opponent.ops.tac_op}.`);
  if (Object.hasOwn(OPS, opponent.ops?.primary_op)) parts.push(`Primary: ${OPS[opponent.ops.primary_op]}.`);
  return parts.join(" ");
}

export function drawScoreSheet(game, opponent) {
  if (!sheet) return;
  const vp = scores(game, strength(game));
  for (const [op, points] of Object.entries(vp)) {
    write(`[data-vp-of=${op}]`, op === "primary" && !game.ops.primary_op ? "?" : points, sheet);
  }
  drawTurns(game, vp);
  drawKillOp(game);
  drawChoices(game);
  write("[data-show=opponent]", opponent ? opponentInWords(opponent) : "", sheet);
  const flags = {
    alone: !opponent,
    opposed: opponent,
    "tac-secret": game.secret.tac_op,
    "last-turn": turnOf(game) >= rules.ops.turns && !game.ops.final,
    "other-vp": byOps(game) && game.counters[counterFor("vp")?.name] > 0,
  };
  showWhen(flags, sheet);
}
