// Turns, initiative, command points and ploys. Each is kept by turn, so going back a turn loses nothing.
import { modelOf } from "./models.js";
import { MOST, clamp, counterFor, list, oneOf, pieces, record, rules } from "./page.js";

const SIDES = ["own", "enemy"];
export const turnOf = (game) => game.counters[counterFor("turn")?.name] ?? 1;
export const commandPoints = (game) => game.counters[rules.command.counter];
export const initiativeIn = (game, turn) => game.initiative[turn] ?? game.enemy.initiative[turn];
export const usesOf = (game, ploy) => game.ploys[turnOf(game)]?.[ploy] ?? [];

// Returns a record with each value passed through `fit`.
function fitEach(kept, fit) {
  return Object.fromEntries(Object.entries(record(kept)).map(([key, value]) => [key, fit(value)]));
}

export const fitInitiative = (kept) => fitEach(kept, (side) => oneOf(side, SIDES));

// Returns the other side's marks of initiative, as this side sees them.
export const mirrorInitiative = (theirs) => fitEach(theirs, (side) => (SIDES.includes(side) ? SIDES.find((other) => other !== side) : null));

export function fitTurns(game, kept) {
  game.initiative = fitInitiative(kept?.initiative);
  game.ploys = fitEach(kept?.ploys, (used) => fitEach(used, (costs) => list(costs).map((cost) => clamp(cost, 0, MOST))));
  game.granted = fitEach(kept?.granted, (points) => clamp(points, 0, MOST));
  game.reminded = fitEach(kept?.reminded, (done) => done === true);
  if (!rules.command || kept?.granted) return;
  if (game.begun === null) {
    game.counters[rules.command.counter] = rules.command.start;
  } else {
    // Its command points were counted by hand until now.
    for (let turn = 1; turn <= turnOf(game); turn++) game.granted[turn] = rules.command.gain;
  }
}

export function addCommandPoints(game, change) {
  game.counters[rules.command.counter] = clamp(commandPoints(game) + change, 0, MOST);
}

function pointsDue(game, turn) {
  if (turn > turnOf(game)) return 0;
  if (turn > 1 && initiativeIn(game, turn) === "enemy") return rules.command.gain_without_initiative;
  return rules.command.gain;
}

// Gives each turn's command points once, and takes back any that are no longer due and not yet spent.
export function settleCommandPoints(game) {
  if (!rules.command) return;
  for (let turn = 1; turn <= turnOf(game) || turn in game.granted; turn++) {
    const granted = game.granted[turn] ?? 0;
    const change = Math.max(pointsDue(game, turn) - granted, -commandPoints(game));
    addCommandPoints(game, change);
    game.granted[turn] = granted + change;
  }
}

// Puts away who acted in the turn that is left, and brings out who has acted in the current one.
export function changeTurn(game, left) {
  const turn = turnOf(game);
  for (const piece of pieces) {
    const model = modelOf(game, piece);
    if (model.expended) model.acted.push(left);
    model.expended = model.acted.includes(turn);
    model.acted = model.acted.filter((other) => other !== turn);
  }
}
