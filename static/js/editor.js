// Sends the sheet's forms and links through htmx, one at a time and in order. No game rule lives here.
//
// htmx's own queue reads a form when its turn comes, by which time the clicked button may have changed or gone.
// This one keeps each click's values, so that none is lost and a failed one can be sent again.
(() => {
  const $ = (selector) => document.querySelector(selector);
  const editor = $("#editor");
  const queue = [];
  let sending = false;
  let leaving = null; // a link that waits for the queue
  let opener = null; // the control that opened the panel, for focus to return to
  let foreign = 0; // the latest revision that another tab made, until the player has been warned of it

  const newToken = () => crypto.getRandomValues(new Uint32Array(3)).join("x");
  // Read afresh: signing in from another tab changes it.
  const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1] ?? "";
  const fieldOf = (form) => form.querySelector("input:not([type=hidden]), textarea");
  // Each click gets a token of its own here, so the page's are left out.
  const pageTokens = ["csrfmiddlewaretoken", "form_token"];
  function fieldsIn(form, button) {
    const fields = [...new FormData(form)].filter(([name]) => !pageTokens.includes(name));
    if (button?.name) fields.push([button.name, button.value]); // Before iOS 16.4, FormData takes no button.
    return fields;
  }
  const entryIn = (form) => JSON.stringify(fieldsIn(form));
  const revision = () => Number($("#panel").dataset.revision);

  function enqueue(job) {
    queue.push(job);
    if ($("#unsaved").hidden) sendQueue();
    else showFailure();
  }

  async function sendQueue() {
    if (sending) return;
    sending = true;
    $("#unsaved").hidden = true;
    editor.setAttribute("aria-busy", "true");
    while (queue.length) {
      const job = queue[0];
      const before = revision();
      const status = await send(job);
      if (![200, 409, 422].includes(status) && !job.optional) {
        showFailure(status);
        break;
      }
      const ours = status === 200 && (job.values || job.optional) ? 1 : 0;
      if (revision() - ours > before) foreign = revision() - ours;
      queue.shift().done?.(status === 200);
    }
    editor.removeAttribute("aria-busy");
    sending = false;
    if (leaving && !queue.length) location.assign(leaving);
    leaving = null;
  }

  // The server refuses an undo or a redo that names an old revision, and says what it would do.
  // Catching up in the background does not count as seeing another tab's edit, so that names none.
  function historyEdit(op) {
    const isForeign = op === "undo" ? Number($("#panel").dataset.undoTo) < foreign : revision() === foreign;
    return { do: `op=${op}&latest=${isForeign ? 0 : revision()}` };
  }

  // The player must read that refusal before any further press counts.
  function dropHistoryEdits() {
    foreign = 0;
    queue.splice(0, queue.length, ...queue.filter((job) => !job.historyOp));
  }

  async function send({ url, values, query, historyOp }) {
    const panel = $("#panel").dataset;
    const view = Object.fromEntries(new URLSearchParams(query ?? panel.query));
    const page = { seen: panel.edition, showing: panel.query };
    const restoreFocus = markFocus();
    let status = 0;
    editor.addEventListener("htmx:afterRequest", ({ detail }) => (status = detail.xhr.status), { once: true });
    await htmx
      .ajax(values ? "POST" : "GET", url ?? location.pathname, {
        source: editor,
        swap: "none",
        headers: { "X-CSRFToken": csrfToken() },
        values: { ...values, ...(historyOp && historyEdit(historyOp)), open: "", tab: "", ...view, ...page },
      })
      .catch(() => {});
    settle();
    restoreFocus();
    return status;
  }

  // Focuses the first of these that is still on the page and in sight.
  function focusFirst(...candidates) {
    const found = candidates.find((element) => element?.offsetParent);
    found?.focus({ preventScroll: true });
    if (found?.matches(":focus-visible") && !found.closest(".dock")) found.scrollIntoView({ block: "nearest" });
  }

  // A redraw may move or remove the focused control: focus then returns to it, or to the nearest thing left.
  function markFocus() {
    const focused = document.activeElement;
    const card = focused.closest(".card");
    const above = card?.previousElementSibling;
    const around = [focused.closest("li[id]"), card, card?.nextElementSibling, above];
    return () => {
      const moved = document.activeElement === focused && card?.previousElementSibling !== above;
      if (focused === document.body || !(moved || document.activeElement === document.body)) return;
      const nearby = around.flatMap((part) => [...(part?.querySelectorAll(".take button, [data-panel], .unfold") ?? [])]);
      focusFirst(document.getElementById(focused.id), ...nearby, !card && $("#panel-title"), $("#open-add"));
    };
  }

  const wordsOf = (element) => element.textContent.trim().replace(/\s+/g, " ");
  const verdict = () => `${wordsOf($("#bar .verdict"))}. ${wordsOf($("#status"))}`;
  let announced = verdict();
  function announce() {
    if (verdict() !== announced) $("#announcer").textContent = announced = verdict();
  }

  // Storage throws where the browser blocks it; the choice then lasts for one page.
  function collapse(choice) {
    try {
      if (choice !== undefined) localStorage.setItem("collapsed", choice);
      choice = localStorage.getItem("collapsed") === "true";
    } catch {}
    $("#collapse").ariaPressed = editor.classList.toggle("collapsed", Boolean(choice));
    for (const button of document.querySelectorAll(".unfold")) button.ariaExpanded = button.matches(".card.open *");
    markCards();
  }

  function markCards() {
    const { member } = $("#panel").dataset;
    for (const card of document.querySelectorAll(".card")) {
      card.classList.toggle("open", card.id === `card-${member}`);
      card.classList.toggle("folded", card.matches(".collapsed *") && card.querySelector(".unfold")?.ariaExpanded === "false");
    }
  }

  // Moves a refusal out of the next reply's way, so that it is not gone before it is read.
  function keepRefusal() {
    const latest = $("#latest-refusal .notice");
    if (!latest) return;
    const said = [...document.querySelectorAll("#refusal > .notice")].map((notice) => notice.textContent);
    if (said.includes(latest.textContent)) latest.remove();
    else $("#refusal").append(latest);
  }

  let failure = "";
  function showFailure(status) {
    const reasons = {
      0: "the site cannot be reached.",
      403: "this page has expired. Sign in again in another tab, then try again.",
      404: "this roster is no longer open to you. If you signed out, sign in again in another tab.",
      429: "too many edits have come from your network. Try again later, and keep this page open.",
      503: "the site's database is busy or unavailable. Try again in a moment.",
      507: "the site has run out of storage. Tell whoever runs it, and keep this page open.",
    };
    if (status !== undefined) failure = reasons[status] ?? `the site had a fault (${status}).`;
    const edits = queue.filter((job) => job.values).length;
    const what = edits ? `${edits} ${edits === 1 ? "edit is" : "edits are"} not saved` : "That did not open";
    $("#unsaved span").textContent = `${what}: ${failure}`;
    $("#unsaved").hidden = false;
  }

  // An open panel is one entry in the history, whatever it goes on to show, so that Back closes it.
  let goingBack = false;
  function keepAddress() {
    const { query } = $("#panel").dataset;
    const address = location.pathname + query;
    if (goingBack || leaving) return;
    if (query && !history.state?.panel) {
      history.replaceState(null, "", location.pathname);
      history.scrollRestoration = "manual"; // Closing the panel leaves the cards where they are.
      history.pushState({ panel: true }, "", address);
      history.scrollRestoration = "auto";
    } else if (!query && history.state?.panel) {
      goingBack = true;
      history.back();
    } else if (query !== location.search) {
      history.replaceState(history.state, "", address);
    }
  }

  addEventListener("popstate", () => {
    const wasOurs = goingBack;
    goingBack = false;
    setTimeout(() => (history.scrollRestoration = "auto"));
    if (wasOurs) keepAddress();
    else if (location.search !== $("#panel").dataset.query) showPanel(location.search);
    else if (location.search) history.replaceState({ panel: true }, ""); // a jump within the page
  });

  function showPanel(query, link) {
    const fromOutside = link && !link.closest("#panel");
    if (fromOutside) opener = link.id;
    if (!query) {
      [...typing.keys()].forEach(autosave);
      editor.classList.remove("panel-open"); // at once, since on a phone it covers the cards
    }
    const done = () => {
      if (!query) focusFirst(document.getElementById(opener), $("#open-add"));
      else if (fromOutside) $("#panel-title").focus({ preventScroll: true });
    };
    enqueue({ query, done });
  }

  // Puts back what the server cannot know.
  function settle() {
    editor.classList.toggle("panel-open", !$("#panel").matches(".idle"));
    keepAddress();
    document.title = $("#head").dataset.title;
    markCards();
    filterOptions();
    keepRefusal();
    announce();
  }

  const searchable = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  function filterOptions() {
    if (!$(".filter")) return;
    const words = searchable($(".filter").value).split(/\s+/).filter(Boolean);
    for (const option of document.querySelectorAll("#panel .options > li")) {
      const heading = option.closest(".option-group")?.firstElementChild;
      const parts = [heading, ...option.querySelectorAll(".option > :not(.warning)")];
      const text = searchable(parts.map((part) => part?.textContent).join(" "));
      option.hidden = !words.every((word) => text.includes(word));
    }
    for (const group of document.querySelectorAll(".option-group")) group.hidden = !group.querySelector("li:not([hidden])");
    if ($("#no-match")) $("#no-match").hidden = !words.length || Boolean($("#panel .options > li:not([hidden])"));
  }

  function submit(form, button) {
    const values = { ...Object.fromEntries(fieldsIn(form, button)), token: newToken() };
    const historyOp = ["undo", "redo"].find((id) => id === button?.id);
    const entry = "clears" in form.dataset && entryIn(form);
    if (entry && queue.some((job) => job.entry === entry)) return; // a double click
    for (const notice of document.querySelectorAll("#refusal > .notice:not([data-stays])")) notice.remove();
    const done = (saved) => {
      if (historyOp && !saved) dropHistoryEdits();
      // By the time it is saved, the player may be typing the next one.
      if (saved && entry && entry === entryIn(form)) form.reset();
    };
    enqueue({ url: form.getAttribute("action"), form, values, entry, historyOp, done });
  }

  // A text field saves itself, along with the text that its writer last saw there.
  const typing = new Map();
  function autosave(form) {
    if (!typing.has(form) || !form.reportValidity()) return;
    if (form.elements.was) form.elements.was.value = typing.get(form);
    typing.delete(form);
    submit(form);
    if (form.elements.was) form.elements.was.value = fieldOf(form).value;
  }

  // Forgets the unsaved edits, and puts back the text that each had replaced.
  function discard() {
    [...typing.keys()].forEach(autosave);
    for (const { form, values } of queue.splice(0).reverse()) {
      if (!form?.matches("[data-autosave]")) continue;
      fieldOf(form).value = values.was ?? fieldOf(form).defaultValue;
      if (form.elements.was) form.elements.was.value = values.was;
    }
    $("#unsaved").hidden = true;
    enqueue({ optional: true }); // If only its reply was lost, the first of them was saved after all.
  }

  editor.addEventListener("input", ({ target }) => {
    if (target.matches(".filter")) filterOptions();
    const form = target.closest("[data-autosave]");
    if (form && !typing.has(form)) typing.set(form, form.elements.was?.value);
  });
  editor.addEventListener("change", ({ target }) => target.form && autosave(target.form));
  editor.addEventListener("focusout", ({ target }) => target.form && autosave(target.form));

  editor.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.getAttribute("action") !== $("#edit").getAttribute("action")) return;
    event.preventDefault();
    if ("autosave" in form.dataset) autosave(form);
    else if (sending || event.submitter?.ariaDisabled !== "true") submit(form, event.submitter);
  });

  editor.addEventListener("click", (event) => {
    const { target } = event;
    const link = target.closest("a[data-panel]");
    if (link && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      showPanel(link.search, link);
    }
    if (target.closest("#collapse")) collapse(!editor.matches(".collapsed"));
    const unfold = target.closest(".unfold") ?? target.closest(".collapsed .who")?.parentElement.querySelector(".unfold");
    if (unfold) {
      unfold.ariaExpanded = unfold.ariaExpanded !== "true";
      markCards();
    }
    if (target.closest("[data-retry]")) sendQueue();
    target.closest("[data-dismiss]")?.parentElement.remove();
    if (target.closest("[data-discard]")) discard();
  });

  // Leaving would cut off an edit on its way, such as the name that this very click has just saved.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([href^='#'])");
    if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    [...typing.keys()].forEach(autosave); // Safari leaves the focus in a field when a link is tapped
    if (!sending || !queue.some((job) => job.values)) return;
    event.preventDefault();
    leaving = link.href;
  });

  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || (editor.showPopover && $(":popover-open"))) return;
    if ($("#more-actions").open) $("#more-actions").open = false;
    else if ($("#panel").dataset.query) $("#close-panel").click();
  });
  document.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    // In a text field, these keys undo typing.
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.matches("input, textarea")) return;
    event.preventDefault();
    $(key === "y" || event.shiftKey ? "#redo" : "#undo").click();
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) [...typing.keys()].forEach(autosave);
    else if (!queue.length) enqueue({}); // catch up with other tabs
  });
  addEventListener("online", sendQueue);
  addEventListener("beforeunload", (event) => {
    [...typing.keys()].forEach(autosave);
    if (queue.some((job) => job.values)) event.preventDefault();
  });
  // iOS gives no beforeunload, and cuts off requests as the page goes. A beacon outlives it, and its token counts once.
  addEventListener("pagehide", () => {
    [...typing.keys()].forEach(autosave);
    for (const { url, form, values } of queue) {
      if (!form?.matches("[data-autosave]")) continue;
      navigator.sendBeacon(url, new URLSearchParams({ ...values, csrfmiddlewaretoken: csrfToken() }));
    }
  });

  // Half-typed text, and which cards are open, outlive a redraw. So does whatever the reply marks as the same.
  Idiomorph.defaults.callbacks.beforeNodeMorphed = (node, arriving) =>
    !typing.has(node) && !node.hasAttribute?.("data-keep") && !arriving.hasAttribute?.("data-same");
  Idiomorph.defaults.callbacks.beforeAttributeUpdated = (name, node) => !(name === "open" && node.matches(".menu"));
  settle();
  collapse();
})();
