// Fetches the odds page as its form changes, and shows it in a dialog where the page has one. The server does every sum.
(() => {
  const PATIENCE = 8000;
  const odds = document.getElementById("odds");
  const dialog = document.getElementById("odds-dialog");
  const offline = document.getElementById("odds-offline");
  let wanted = null;
  let lastChosen = {}; // the next shot is often at the same target

  async function fetchOdds(address) {
    try {
      const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE) });
      if (response.status >= 500) return null;
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      return page.getElementById("odds") ?? message("These odds are no longer here. Reload the page.");
    } catch {
      return null;
    }
  }

  function message(text) {
    const holder = document.createElement("div");
    holder.append(Object.assign(document.createElement("p"), { className: "empty", textContent: text }));
    return holder;
  }

  // The form stays where it is, so that a tap or a keystroke on its way to it is not lost.
  function draw(fresh) {
    const form = odds.querySelector("form");
    const freshForm = fresh.querySelector("form");
    if (!form || !freshForm) return odds.replaceChildren(...fresh.children);
    form.elements.weapon.value = freshForm.elements.weapon.value;
    if (form.dataset.team !== freshForm.elements.team.value) {
      form.elements.target.replaceChildren(...freshForm.elements.target.children);
    }
    for (const input of form.querySelectorAll("[data-of-target]")) {
      input.placeholder = freshForm.elements[input.name].placeholder;
    }
    odds.querySelector("#odds-answer").replaceWith(fresh.querySelector("#odds-answer"));
  }

  async function show(address) {
    const asked = (wanted = new URL(address, location));
    odds.setAttribute("aria-busy", "true");
    const fresh = await fetchOdds(asked);
    if (asked !== wanted) return;
    odds.removeAttribute("aria-busy");
    offline.hidden = Boolean(fresh);
    if (!fresh) {
      // Figures for other switches would mislead.
      (odds.querySelector("#odds-answer") ?? odds).replaceChildren();
      return;
    }
    draw(fresh);
    const form = odds.querySelector("form");
    if (form) form.dataset.team = form.elements.team.value;
    if (!dialog) history.replaceState(null, "", asked);
    const gist = [...odds.querySelectorAll("[data-gist]")].map((part) => part.textContent);
    document.getElementById("odds-said").textContent = gist.join(" ");
  }

  function ask(form) {
    show(`${form.action}?${new URLSearchParams(new FormData(form))}`);
  }

  odds.addEventListener("input", ({ target: field }) => {
    if (field.matches("select")) {
      for (const input of field.form.querySelectorAll("[data-of-target]")) input.value = "";
      lastChosen = { team: field.form.elements.team.value, target: field.form.elements.target.value };
    }
    ask(field.form);
  });
  odds.addEventListener("submit", (event) => {
    event.preventDefault();
    ask(event.target);
  });
  odds.addEventListener("click", async (event) => {
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    await show(link.href);
    document.getElementById("odds-weapon")?.focus();
  });
  offline.querySelector("button").addEventListener("click", () => show(wanted));
  addEventListener("online", () => offline.hidden || show(wanted));

  // The opponent's models that are still on the table, each written as "Gunner|Save:5,Wounds:3".
  function enemies() {
    const written = [];
    for (const piece of document.querySelectorAll("#their-cards .piece:not(.down)")) {
      const figures = {};
      for (const figure of piece.querySelector(".figures")?.children ?? []) {
        const value = parseInt(figure.querySelector("dd").textContent, 10);
        if (value >= 0) figures[figure.querySelector("dt").textContent] = value;
      }
      const left = piece.querySelector("[data-show=wounds]");
      if (left) figures.Wounds = Number(left.textContent);
      const profile = Object.entries(figures).map((figure) => figure.join(":"));
      written.push(`${piece.getAttribute("aria-label")}|${profile}`);
    }
    return written;
  }

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a.odds-link");
    if (!dialog || !link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const address = new URL(link.href);
    for (const [name, value] of Object.entries(lastChosen)) address.searchParams.set(name, value);
    for (const enemy of enemies()) address.searchParams.append("enemy", enemy);
    odds.replaceChildren(...message("Working out the odds…").children);
    offline.hidden = true;
    if (!dialog.open) dialog.showModal();
    show(address);
  });
})();
