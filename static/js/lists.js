// Narrows a long choice of lists as one types, and ticks a whole group of them at once.
for (const choice of document.querySelectorAll("[data-lists]")) {
  const all = (selector, within = choice) => [...within.querySelectorAll(selector)];
  const plain = (text) => text.normalize("NFKD").toLowerCase().replace(/[-\s]/g, " ").replace(/[^a-z0-9 ]/g, "");
  const search = choice.querySelector("[type=search]");
  const groups = all("[data-group]");

  function narrow() {
    const words = plain(search.value).split(/\s+/).filter(Boolean);
    for (const list of all("[data-list]")) {
      const headings = groups.filter((group) => group.contains(list)).map((group) => group.dataset.group);
      const text = plain(["", ...headings, list.textContent].join(" "));
      list.hidden = !words.every((word) => text.includes(` ${word}`));
    }
    for (const group of groups) {
      group.hidden = !group.querySelector("[data-list]:not([hidden])");
      const fold = group.querySelector("details");
      if (fold) fold.open = words.length > 0;
    }
    choice.querySelector("[data-none]").hidden = groups.some((group) => !group.hidden);
  }

  function showTicks() {
    for (const group of groups) {
      const whole = group.querySelector("[name=groups]");
      if (!whole) continue;
      const boxes = all("[name=lists]", group);
      const ticked = boxes.filter((box) => box.checked).length;
      whole.checked = ticked === boxes.length;
      whole.indeterminate = ticked > 0 && !whole.checked;
      group.querySelector("[data-count]").textContent = ticked;
    }
    for (const total of all("[data-total]")) total.textContent = all("[name=lists]:checked").length || "all";
  }

  search?.addEventListener("input", narrow);
  search?.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  choice.addEventListener("change", ({ target }) => {
    if (target.name === "groups") {
      for (const box of all("[name=lists]", target.closest("[data-group]"))) box.checked = target.checked;
    }
    showTicks();
  });
  // Back brings the fields' values back without an event.
  addEventListener("pageshow", () => {
    if (search?.value) narrow();
    showTicks();
  });
}
