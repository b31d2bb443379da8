// Runs before the first paint, so that a chosen theme never flashes.
(() => {
  const root = document.documentElement;
  root.classList.add("js");

  // Firefox before 119 has these only as attributes.
  for (const name of ["Disabled", "Expanded", "Label", "Pressed"]) {
    if (`aria${name}` in Element.prototype) continue;
    const attribute = `aria-${name.toLowerCase()}`;
    Object.defineProperty(Element.prototype, `aria${name}`, {
      get() { return this.getAttribute(attribute); },
      set(value) { this.setAttribute(attribute, value); },
    });
  }

  // Storage throws where the browser blocks it; a choice then lasts for one page.
  const remembered = (name, choice) => {
    try {
      if (choice) localStorage.setItem(name, choice);
      return localStorage.getItem(name);
    } catch {
      return choice;
    }
  };
  // Signing out empties the browser's storage, so the theme crosses to the next page in a cookie.
  const carried = document.cookie.match(/(?:^|; )skirmish_theme=(light|dark)/)?.[1];
  if (carried) {
    remembered("theme", carried);
    document.cookie = "skirmish_theme=; path=/; max-age=0";
  }
  for (const name of ["theme", "marks"]) {
    if (remembered(name)) root.dataset[name] = remembered(name);
  }

  // A club's plain-HTTP site has no navigator.clipboard, so fall back on copying a selection.
  async function copy(button) {
    const field = document.getElementById(button.dataset.copy);
    field.select();
    const copied = await (navigator.clipboard?.writeText(field.value).then(() => true, () => false) ?? false);
    button.dataset.label ??= button.textContent;
    button.setAttribute("aria-live", "polite");
    button.textContent = copied || document.execCommand("copy") ? "Copied" : "Selected: copy it now";
    setTimeout(() => (button.textContent = button.dataset.label), 2000);
  }

  // Safari keeps even a no-store page for Back. One kept from before a sign-out must be asked for again.
  const lastSignOut = () => document.cookie.match(/(?:^|; )skirmish_signed_out=(\d+)/)?.[1];
  const signOutAtLoad = lastSignOut();
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted || lastSignOut() === signOutAtLoad) return;
    document.body.hidden = true;
    location.reload();
  });

  // Computers are shared, and the server's Clear-Site-Data header does nothing on plain HTTP.
  function forget() {
    const ours = (name) => name.startsWith("skirmish:");
    const steps = [
      () => (document.cookie = `skirmish_signed_out=${Date.now()}; path=/; samesite=lax`),
      () => new BroadcastChannel("skirmish:sign-out").postMessage(""),
      () => Object.keys(localStorage).filter(ours).forEach((key) => localStorage.removeItem(key)),
      async () => Promise.all((await caches.keys()).filter(ours).map((name) => caches.delete(name))),
      async () => Promise.all((await navigator.serviceWorker.getRegistrations()).map((worker) => worker.unregister())),
    ];
    // A browser may lack or block any of these; the rest still happen.
    return Promise.allSettled(steps.map(async (step) => step()));
  }

  document.addEventListener("DOMContentLoaded", () => document.querySelector(".notice.farewell") && forget());
  document.addEventListener("submit", async (event) => {
    if (!event.target.matches("[action$='/logout/']")) return;
    event.preventDefault();
    if (root.dataset.theme) document.cookie = `skirmish_theme=${root.dataset.theme}; path=/; max-age=60; samesite=lax`;
    await forget();
    event.target.submit();
  });

  // Back or Reload would offer to send again the form that drew this page, such as an import's preview.
  // A page that posts to its own address can be fetched from there too, so let the history do that.
  // Any other names the page that stands in for it.
  document.addEventListener("DOMContentLoaded", () => {
    const standIn = document.querySelector("[data-back-to]")?.dataset.backTo;
    if (standIn || document.querySelector("main form[method=post]:not([action]), main [type=password]")) {
      history.replaceState(history.state, "", standIn ?? location.href);
    }
  });

  // A double tap is one press, whatever has come under the finger by its second half: even another page.
  const DOUBLE_TAP = { milliseconds: 400, pixels: 24 };
  let lastPress = null;
  try {
    lastPress = JSON.parse(sessionStorage.getItem("last-press"));
  } catch {}

  function rememberPress(press) {
    lastPress = press;
    try {
      sessionStorage.setItem("last-press", JSON.stringify(press));
    } catch {}
  }

  // Quick presses in one series all count. Each Add button is a series of its own, because its list may shift.
  function seriesOf(control) {
    if (control?.matches(".stepper button")) return "stepper";
    return control?.matches("[data-repeats]") ? control.id : null;
  }

  function ignoreSecondTap(event) {
    if (!event.detail) return; // a key or a script
    const control = event.target.closest("button, [type=submit], a[data-panel]");
    const press = { series: seriesOf(control), x: event.clientX, y: event.clientY, at: performance.timeOrigin + event.timeStamp };
    const isSecond =
      lastPress &&
      (event.detail > 1 || press.at - lastPress.at < DOUBLE_TAP.milliseconds) &&
      Math.hypot(press.x - lastPress.x, press.y - lastPress.y) < DOUBLE_TAP.pixels;
    if (isSecond && !(press.series && press.series === lastPress.series)) {
      event.preventDefault();
      event.stopImmediatePropagation();
      rememberPress({ ...lastPress, at: press.at });
    } else {
      const acts = control?.matches("a") || (control?.form && control.type === "submit");
      rememberPress(acts ? press : null);
    }
  }
  addEventListener("click", ignoreSecondTap, { capture: true });
  for (const typing of ["keydown", "input"]) addEventListener(typing, () => lastPress && rememberPress(null));

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
    if (target.closest("[data-toggle-theme]")) {
      const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
      root.dataset.theme = remembered("theme", dark ? "light" : "dark");
    }
    if (target.closest("[data-toggle-marks]")) {
      root.dataset.marks = remembered("marks", root.dataset.marks === "hidden" ? "shown" : "hidden");
    }
    for (const menu of document.querySelectorAll("details.menu[open]")) {
      if (!menu.contains(target) || target.closest("[data-toggle-marks]")) menu.open = false;
    }
  });
})();
