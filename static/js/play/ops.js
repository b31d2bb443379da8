// Victory points from the crit op, the kill op, the tac op and the primary op. The figures are the book's.
import { MOST, clamp, list, oneOf, record, rules, sum } from "./page.js";
import { fitInitiative, mirrorInitiative } from "./turns.js";

export const OPS = { crit: "Crit op", kill: "Kill op", tac: "Tac op" };
const critOp = (name) => oneOf(name, rules.ops?.crit_ops ?? []);
const tacOp = (name) => oneOf(name, rules.ops.archetypes.flatMap((archetype) => archetype.ops));
const primaryOp = (name) => oneOf(name, Object.keys(OPS));

function fitScores(kept) {
  return Array.from({ length: rules.ops.turns }, (_, index) => clamp(list(kept)[index], 0, rules.ops.cap));
}

// What scoring needs to know of the other side: entered by the player, or copied from that side's document.
export function fitEnemy(kept) {
  const starting = clamp(kept?.starting, 0, MOST);
  const incapacitated = clamp(kept?.incapacitated, 0, starting);
  return { starting, incapacitated, initiative: fitInitiative(kept?.initiative), crit_op: critOp(kept?.crit_op) };
}

export function enemyFrom(theirs) {
  return fitEnemy({ ...theirs, initiative: mirrorInitiative(theirs.initiative), crit_op: theirs.ops?.crit_op });
}

export function fitOps(game, kept) {
  game.secret = { ...record(kept?.secret) };
  if (!rules.ops) return;
  const old = record(kept?.ops);
  game.ops = {
    crit_op: critOp(old.crit_op),
    tac_op: tacOp(old.tac_op),
    primary_op: primaryOp(old.primary_op),
    crit: fitScores(old.crit),
    tac: fitScores(old.tac),
    final: old.final === true,
  };
  if (!tacOp(game.secret.tac_op)) delete game.secret.tac_op;
  if (!primaryOp(game.secret.primary_op)) delete game.secret.primary_op;
}

export function reveal(game, name) {
  game.ops[name] = game.secret[name] ?? game.ops[name];
  delete game.secret[name];
}

// Tells whether the game is scored by ops. Until it is, victory points are a plain counter.
export function byOps(game) {
  if (!rules.ops) return false;
  const { crit_op, tac_op, crit, final } = game.ops;
  return Boolean(crit_op || tac_op || final || sum(crit) || game.enemy.starting || game.secret.tac_op || game.secret.primary_op);
}

// Returns the kill op's row for a side of this size, or the nearest row.
export function killRow(starting) {
  const distance = (row) => Math.abs(row.starting - starting);
  return [...rules.ops.kill_grades].sort((one, other) => distance(one) - distance(other))[0];
}

export function killGrade({ starting, incapacitated }) {
  return starting ? killRow(starting).grades.filter((needed) => incapacitated >= needed).length : 0;
}

// Returns the VP from each op. `own` has this side's `starting` and `incapacitated`.
export function scores(game, own) {
  const { cap, kill_lead, primary_divisor } = rules.ops;
  const grade = killGrade(game.enemy);
  const lead = game.ops.final && grade > killGrade(own) ? kill_lead : 0;
  const vp = { crit: Math.min(sum(game.ops.crit), cap), kill: Math.min(grade + lead, cap), tac: Math.min(sum(game.ops.tac), cap) };
  vp.primary = game.ops.primary_op ? Math.ceil(vp[game.ops.primary_op] / primary_divisor) : 0;
  return vp;
}
