// The play page, what its book tracks, and the small helpers that every part of it uses.
export const page = document.getElementById("play");
export const rules = JSON.parse(document.getElementById("tracked").textContent);
export const MOST = 999; // of anything that is counted

export const all = (selector, within = page) => [...within.querySelectorAll(selector)];
export const pieces = all("#own-pieces > [data-member]");
export const pieceOf = (control) => document.getElementById(control.dataset.piece) ?? control.closest("[data-member]");
export const counterFor = (role) => rules.counters.find((counter) => counter.role === role);

export const record = (value) => (value && typeof value === "object" && !Array.isArray(value) ? value : {});
export const list = (value) => (Array.isArray(value) ? value : []);
export const clamp = (value, least, most) => Math.min(Math.max(Number.isInteger(value) ? value : least, least), most);
export const oneOf = (value, choices) => (choices.includes(value) ? value : null);
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export function write(selector, words, within) {
  for (const node of all(selector, within)) node.textContent = words;
}

// Shows or hides each element whose `data-when` names one of the flags.
export function showWhen(flags, within) {
  for (const node of all("[data-when]", within)) {
    if (node.dataset.when in flags) node.hidden = !flags[node.dataset.when];
  }
}

// The button keeps its focus, which `disabled` would take away.
export function allow(button, allowed) {
  button.setAttribute("aria-disabled", String(!allowed));
}
