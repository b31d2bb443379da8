// Keeps a public page up to date. Only the parts that changed are redrawn, so the reader keeps their place.
(() => {
  const PAUSE = 15000; // milliseconds
  const warning = document.getElementById("out-of-touch");
  const drawn = new Map(); // each part's HTML as the server last sent it, by its id
  let lastText = "";

  function redraw(text) {
    const page = new DOMParser().parseFromString(text, "text/html");
    document.title = page.title;
    for (const part of page.querySelectorAll("[data-live]")) {
      const shown = document.getElementById(part.id);
      if (!shown || drawn.get(part.id) === part.outerHTML) continue;
      drawn.set(part.id, part.outerHTML);
      const focused = [...shown.querySelectorAll("a, button, summary")].indexOf(document.activeElement);
      const opened = [...shown.querySelectorAll("details")].map((fold) => fold.open);
      shown.className = part.className;
      shown.replaceChildren(...part.childNodes);
      shown.querySelectorAll("details").forEach((fold, place) => (fold.open = opened[place]));
      shown.querySelectorAll("a, button, summary")[focused]?.focus({ preventScroll: true });
    }
    document.dispatchEvent(new Event("redrawn"));
  }

  async function refresh() {
    if (document.hidden || document.querySelector(":popover-open")) return;
    try {
      // The browser sends its copy's tag, and the server answers 304 while nothing has changed.
      const response = await fetch(location.pathname, { cache: "no-cache", signal: AbortSignal.timeout(PAUSE) });
      if (response.status === 404) return location.reload();
      warning.hidden = response.ok;
      if (!response.ok) return;
      const text = await response.text();
      if (text !== lastText) redraw(text);
      lastText = text;
    } catch {
      warning.hidden = false;
    }
  }

  setInterval(refresh, PAUSE);
  document.addEventListener("visibilitychange", refresh);
  addEventListener("online", refresh);
})();
