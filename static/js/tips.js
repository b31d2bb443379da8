// Explanations are popovers. This gives each a Close button, and opens them where the browser cannot.
(() => {
  function addCloseButton(tip) {
    if (tip.querySelector(`:scope > .tip-close, [popovertarget="${tip.id}"][popovertargetaction=hide]`)) return;
    const button = document.createElement("button");
    button.type = "button";
    button.className = "button tip-close";
    button.textContent = "Close";
    button.setAttribute("popovertarget", tip.id);
    button.setAttribute("popovertargetaction", "hide");
    tip.append(button);
  }

  const tipOf = (button) => document.getElementById(button?.getAttribute("popovertarget"));
  document.addEventListener("click", ({ target }) => {
    const tip = tipOf(target.closest("[popovertarget]"));
    if (tip) addCloseButton(tip);
  });

  if ("showPopover" in HTMLElement.prototype) return;

  // One tip may open from inside another, so the last of these is the one on top.
  const topTip = () => [...document.querySelectorAll("[popover].shown")].at(-1);
  const openers = new WeakMap();

  function show(tip, opener) {
    addCloseButton(tip);
    openers.set(tip, opener);
    tip.classList.add("shown");
    tip.tabIndex = -1;
    (tip.querySelector("[autofocus]") ?? tip).focus({ preventScroll: true });
  }

  function hide(tip) {
    for (const shown of [tip, ...tip.querySelectorAll(".shown")]) shown.classList.remove("shown");
    openers.get(tip)?.focus({ preventScroll: true });
  }

  function onClick(event) {
    const top = topTip();
    const button = event.target.closest("[popovertarget]");
    const tip = tipOf(button);
    if (top && !top.contains(event.target)) {
      // A tap beside a tip closes it, and does not press what lies beneath.
      event.preventDefault();
      event.stopPropagation();
      hide(top);
    } else if (tip) {
      event.preventDefault();
      if (tip.matches(".shown")) hide(tip);
      else show(tip, button);
    }
  }

  function onKey(event) {
    if (event.key !== "Escape" || !topTip()) return;
    event.stopPropagation();
    hide(topTip());
  }

  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
})();
