// Keeps the panel steady through a redraw.
(() => {
  const editor = document.querySelector("#editor");
  let held = null; // the button last pressed in the panel, and how far down the screen it was

  const topOf = (id) => document.getElementById(id)?.getBoundingClientRect().top;

  editor.addEventListener("click", ({ target }) => {
    const button = target.closest(".panel-body button[id]");
    held = button && { id: button.id };
  });
  editor.addEventListener("htmx:beforeSwap", () => held && (held.top = topOf(held.id)));
  // Warnings come and go above the button, and the bar can grow: scroll by as much, to leave it under the finger.
  editor.addEventListener("htmx:afterRequest", () => {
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
