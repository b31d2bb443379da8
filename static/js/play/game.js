// One side's marks, as one JSON document:
//   members   { member id: { place: marks } }      counters  { name: value }
//   initiative, ploys, granted, reminded           each by turn; `granted` is the command points that a turn has given
//   ops       what is scored and revealed          enemy     what scoring needs to know of the other side
//   secret    what the opponent may not yet see, which is nowhere else
//   begun, marked   the times of its first and last marks. `begun` is null until then, and 0 if it is not known.
//   previous  the game that was cleared to make way for it, which a battle's aftermath may still want
//   tallies, starting, incapacitated               worked out from the rest
import { counted, fate, fitMembers } from "./models.js";
import { fitEnemy, fitOps, scores } from "./ops.js";
import { MOST, clamp, counterFor, pieces, rules, sum } from "./page.js";
import { fitTurns, settleCommandPoints } from "./turns.js";

// Returns a game with as much of `kept` as still fits the roster and the book. With null, a new game.
export function begin(kept) {
  const game = { members: fitMembers(kept, pieces), counters: {}, begun: null, marked: kept?.marked, previous: kept?.previous };
  if (kept && kept.begun !== null) game.begun = Number(kept.begun) || 0;
  for (const { name, start } of rules.counters) game.counters[name] = clamp(kept?.counters?.[name], start, MOST);
  game.enemy = fitEnemy(kept?.enemy);
  fitOps(game, kept);
  fitTurns(game, kept);
  settleCommandPoints(game);
  return game;
}

// Returns this side's figures for the opponent's kill op.
export function strength(game) {
  const targets = counted(pieces).filter((piece) => !("killExempt" in piece.dataset));
  return { starting: targets.length, incapacitated: targets.filter((piece) => fate(game, piece)).length };
}

export function tallies(game) {
  const count = (tally) => counted(pieces).filter((piece) => fate(game, piece) === tally).length;
  const found = { killed: count("killed"), out_of_action: count("out_of_action"), vp: game.counters[counterFor("vp")?.name] ?? 0 };
  if (rules.ops) {
    const vp = scores(game, strength(game));
    found.vp += sum(Object.values(vp));
    if (game.ops.primary_op) found.primary_vp = vp.primary;
  }
  return found;
}

// Returns a copy of the game with its totals, and without the game before it.
export function documentOf(game) {
  return JSON.parse(JSON.stringify({ ...game, previous: undefined, tallies: tallies(game), ...strength(game) }));
}
