// Keeps the panel steady through a redraw.
(() => {
  const editor = document.querySelector("#editor");
  let held = null; // the button last pressed in the panel, and how far down the screen it was

  const topOf = (id) => document.getElementById(id)?.getBoundingClientRect().top;

  editor.addEventListener("click", ({ target }) => {
    const button = target.closest(".panel-body button[id]");
    held = button && { id: button.id };
  });

  // A row that is no longer on offer keeps its place, greyed, until the player leaves the tab.
  let shown = null; // a copy of the panel's body from before the redraw, if it has such rows
  let scrolled = 0;
  function retire(row) {
    const button = row.querySelector("button");
    row.classList.add("spent");
    button.type = "button";
    button.setAttribute("aria-disabled", "true");
    if (button.id === held?.id) button.textContent = "Done";
    return row;
  }

  function keepRows() {
    const body = document.querySelector(".panel-body");
    if (shown?.id !== body.id) return;
    const shelves = [];
    for (const old of shown.querySelectorAll("[data-steady]")) {
      const shelf = document.getElementById(old.id) ?? old;
      const rows = [...old.querySelectorAll("li")].map((row) => document.getElementById(row.id) ?? retire(row));
      shelf.querySelector("ul").prepend(...rows);
      shelves.push(shelf);
    }
    body.querySelector(":scope > .hint").after(...shelves);
    body.scrollTop = scrolled;
  }

  editor.addEventListener("htmx:beforeSwap", () => {
    const body = document.querySelector(".panel-body");
    shown = body.querySelector("[data-steady]") && body.cloneNode(true);
    scrolled = body.scrollTop;
    if (held) held.top = topOf(held.id);
  });
  // Warnings come and go above the button, and the bar can grow: scroll by as much, to leave it under the finger.
  editor.addEventListener("htmx:afterRequest", () => {
    keepRows();
    shown = null;
    const moved = () => topOf(held.id) - held.top || 0;
    if (!held || !moved()) return;
    document.querySelector(".panel-body").scrollTop += moved();
  });

  // A form is reset once it is saved, and the next skill is often of the same category.
  editor.addEventListener("change", ({ target }) => {
    if (!target.matches("select[data-sticks]")) return;
    const chosen = target.selectedOptions[0];
    for (const option of target.options) option.defaultSelected = option === chosen;
  });
})();
