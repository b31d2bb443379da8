// What each control does to the game, by its `data-do`. Each returns the mark in words, for a screen reader and for Undo.
import { fallen, injured, modelOf, woundsLeft } from "./models.js";
import { OPS, killRow, reveal } from "./ops.js";
import { MOST, clamp, counterFor, page, pieces, rules } from "./page.js";
import { addCommandPoints, changeTurn, turnOf, usesOf } from "./turns.js";

const USUAL_TEAM = 10; // where the count of the enemy's operatives starts
const nameOf = (piece) => piece.getAttribute("aria-label");
export const inHiding = (game) => pieces.filter((piece) => modelOf(game, piece).hiding).length;

function setUses(game, ploy, uses) {
  (game.ploys[turnOf(game)] ??= {})[ploy] = uses;
}

export const marks = {
  wound(game, button, piece) {
    const model = modelOf(game, piece);
    model.damage = clamp(model.damage - Number(button.dataset.by), 0, Number(piece.dataset.wounds));
    const condition = fallen(game, piece) ?? (injured(game, piece) ? rules.injured : null);
    return `${nameOf(piece)}: ${woundsLeft(game, piece)} of ${piece.dataset.wounds} wounds. ${condition?.name ?? ""}`;
  },
  order(game, button, piece) {
    const model = modelOf(game, piece);
    model.order = rules.orders[(rules.orders.indexOf(model.order) + 1) % rules.orders.length];
    return `${nameOf(piece)}: ${model.order}`;
  },
  activate(game, button, piece) {
    const model = modelOf(game, piece);
    model.expended = !model.expended;
    return `${nameOf(piece)}: ${rules.activation[Number(model.expended)]}`;
  },
  state(game, select, piece) {
    modelOf(game, piece).state = select.value;
    return `${nameOf(piece)}: ${select.value}`;
  },
  hide(game, box, piece) {
    modelOf(game, piece).hiding = box.checked;
    return `${rules.hiding.name}: ${inHiding(game)} of ${page.dataset.hidingLimit}`;
  },
  arrive(game, button, piece) {
    const model = modelOf(game, piece);
    model.waiting = !model.waiting;
    return `${nameOf(piece)}: ${model.waiting ? "Waiting" : "Arrived"}`;
  },
  summon(game, button) {
    const { unit, name } = button.closest("[data-unit]").dataset;
    for (const piece of pieces) {
      if (piece.dataset.unit === unit) modelOf(game, piece).waiting = false;
    }
    return `${name}: Arrived`;
  },
  count(game, button) {
    const counter = rules.counters.find(({ name }) => name === button.closest("[data-counter]").dataset.counter);
    const was = game.counters[counter.name];
    game.counters[counter.name] = clamp(was + Number(button.dataset.by), counter.start, MOST);
    const words = `${counter.title}: ${game.counters[counter.name]}.`;
    if (counter !== counterFor("turn") || !rules.activation) return words;
    changeTurn(game, was);
    const allReady = pieces.every((piece) => !modelOf(game, piece).expended);
    return allReady ? `${words} Everyone is ${rules.activation[0]}.` : words;
  },
  initiative(game, button) {
    game.initiative[turnOf(game)] = button.value;
    return `Initiative: ${button.textContent.trim()}`;
  },
  reminded(game) {
    game.reminded[turnOf(game)] = true;
    return "Reminders put away.";
  },
  usePloy(game, button) {
    const { ploy, name } = button.closest("[data-ploy]").dataset;
    const cost = Number(button.value);
    setUses(game, ploy, [...usesOf(game, ploy), cost]);
    addCommandPoints(game, -cost);
    return `${name} used for ${cost}${rules.command.counter}.`;
  },
  returnPloy(game, button) {
    const { ploy, name } = button.closest("[data-ploy]").dataset;
    addCommandPoints(game, usesOf(game, ploy).at(-1) ?? 0);
    setUses(game, ploy, usesOf(game, ploy).slice(0, -1));
    return `${name} taken back.`;
  },
  critOp(game, select) {
    game.ops.crit_op = select.value || null;
    return `Crit op: ${select.value || "none"}`;
  },
  chooseSecret(game, select) {
    if (select.value) game.secret[select.name] = select.value;
    else delete game.secret[select.name];
    return "A secret op is chosen.";
  },
  revealTacOp(game) {
    reveal(game, "tac_op");
    return `Tac op revealed: ${game.ops.tac_op}`;
  },
  score(game, button) {
    const { op, turn } = button.closest("[data-op]").dataset;
    game.ops[op][turn - 1] = clamp(game.ops[op][turn - 1] + Number(button.dataset.by), 0, rules.ops.cap);
    return `${OPS[op]}: ${game.ops[op][turn - 1]} VP in ${counterFor("turn").title.toLowerCase()} ${turn}.`;
  },
  enemy(game, button) {
    const { enemy } = game;
    const { figure } = button.closest("[data-figure]").dataset;
    if (enemy.starting) enemy[figure] = clamp(enemy[figure] + Number(button.dataset.by), 0, MOST);
    else enemy.starting = killRow(USUAL_TEAM).starting;
    enemy.incapacitated = Math.min(enemy.incapacitated, enemy.starting);
    return `Enemies incapacitated: ${enemy.incapacitated} of ${enemy.starting}.`;
  },
  finish(game) {
    reveal(game, "primary_op");
    game.ops.final = true;
    return "The final score is counted.";
  },
};
