// The marks on each model: fitting them to the roster, reading them, and drawing them.
import { all, allow, clamp, list, record, rules, showWhen, write } from "./page.js";

export const modelOf = (game, piece) => game.members[piece.dataset.member][piece.dataset.place];
export const woundsLeft = (game, piece) => piece.dataset.wounds - modelOf(game, piece).damage;
export const fallen = (game, piece) => (piece.dataset.wounds > 0 && woundsLeft(game, piece) === 0 ? rules.fallen : null);
export const fate = (game, piece) => (fallen(game, piece) ?? rules.states.find(({ name }) => name === modelOf(game, piece).state))?.tally;
export const injured = (game, piece) => Boolean(rules.injured) && !fallen(game, piece) && woundsLeft(game, piece) * 2 < piece.dataset.wounds;
export const waiting = (game, piece) => modelOf(game, piece).waiting && !fate(game, piece);
export const counted = (pieces) => pieces.filter((piece) => "counts" in piece.dataset);

// Returns the marks of models that are no longer where they were, each with the Pack that it came from.
function strays(kept, pieces) {
  const found = [];
  for (const [member, places] of Object.entries(record(kept?.members))) {
    for (const [place, marks] of Object.entries(record(places))) {
      if (pieces.some(({ dataset }) => dataset.member === member && dataset.place === place)) continue;
      found.push({ family: marks?.family ?? member, companion: companionAt(place), marks });
    }
  }
  return found;
}

// A model's place is "0", and a companion's is "0:KEY:0".
const companionAt = (place) => place.split(":").slice(1).join(":");

// A model that was split from its Pack, or has rejoined it, takes its marks along.
function takeStray(spare, { family, place }) {
  const index = spare.findIndex((stray) => stray.family === family && stray.companion === companionAt(place));
  return index < 0 ? undefined : spare.splice(index, 1)[0].marks;
}

// Returns { member id: { place: marks } } for these pieces. The roster or the book may have changed since `kept`.
export function fitMembers(kept, pieces) {
  const spare = strays(kept, pieces);
  const members = {};
  for (const { dataset } of pieces) {
    const found = kept?.members?.[dataset.member]?.[dataset.place] ?? takeStray(spare, dataset);
    const old = record(found);
    (members[dataset.member] ??= {})[dataset.place] = {
      damage: clamp(old.damage, 0, Number(dataset.wounds)),
      state: (rules.states.find(({ name }) => name === old.state) ?? rules.states[0])?.name,
      order: rules.orders.includes(old.order) ? old.order : rules.orders[0],
      expended: old.expended === true,
      acted: list(old.acted).filter(Number.isInteger), // the other turns in which it was expended
      hiding: old.hiding === true && "mayHide" in dataset,
      waiting: "summoned" in dataset && (!found || old.waiting === true),
      family: dataset.family === dataset.member ? undefined : dataset.family,
    };
  }
  return members;
}

// Returns how many of a unit's models are casualties, and its size.
export function losses(game, pieces, unit) {
  const models = counted(pieces).filter((piece) => piece.dataset.unit === unit);
  return { lost: models.filter((piece) => fate(game, piece)).length, size: models.length };
}

function drawPiece(game, piece, pieces) {
  const model = modelOf(game, piece);
  const hurt = injured(game, piece);
  const down = fallen(game, piece);
  const { lost, size } = losses(game, pieces, piece.dataset.unit);
  const plain = !(hurt || down || model.hiding);
  showWhen({ injured: hurt, fit: !hurt, fallen: down, hiding: model.hiding, plain, losses: lost > 0 && size > 1 }, piece);
  piece.classList.toggle("down", Boolean(fate(game, piece) || down));
  piece.classList.toggle("expended", model.expended);
  piece.classList.toggle("waiting", model.waiting);
  piece.classList.toggle("ordered", model.order !== rules.orders[0]);
  piece.classList.toggle("shaken", model.state !== rules.states[0]?.name);
  write("[data-show=wounds]", woundsLeft(game, piece), piece);
  write("[data-show=order]", model.order, piece);
  write("[data-show=activation]", rules.activation?.[Number(model.expended)], piece);
  write("[data-show=arrival]", model.waiting ? "Waiting" : "Arrived", piece);
  write("[data-show=losses]", `${lost} of ${size} lost`, piece);
  for (const select of all("select[data-do=state]", piece)) select.value = model.state;
  for (const button of all("[data-do=wound]", piece)) {
    allow(button, button.dataset.by < 0 ? woundsLeft(game, piece) > 0 : model.damage > 0);
  }
}

export function drawPieces(game, pieces) {
  for (const piece of pieces) drawPiece(game, piece, pieces);
}

// Draws another side's document onto its pieces, which then take no marks.
export function drawOnto(container, marks) {
  const theirs = all("[data-member]", container);
  drawPieces({ members: fitMembers(marks, theirs) }, theirs);
  for (const control of all("[data-do]", container)) control.disabled = true;
}
