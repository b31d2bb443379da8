// A game in progress. The book says what is tracked; the browser keeps it; the server never hears of it.
(() => {
  const page = document.getElementById("play");
  const rules = JSON.parse(document.getElementById("tracked").textContent);
  const KEY = page.dataset.storageKey;
  const hidingLimit = Number(page.dataset.hidingLimit);
  const all = (selector, within = page) => [...within.querySelectorAll(selector)];
  const pieces = all("#own-pieces > [data-member]");
  const counterFor = (role) => rules.counters.find((counter) => counter.role === role);
  const record = (value) => (value && typeof value === "object" && !Array.isArray(value) ? value : {});
  const clamp = (value, least, most) => Math.min(Math.max(Number.isInteger(value) ? value : least, least), most);
  const say = (words) => (document.getElementById("said").textContent = words);
  const write = (selector, words, within) => all(selector, within).forEach((node) => (node.textContent = words));

  // { members: { member id: { place: model } }, counters: { name: value }, tallies, begun, marked, previous }
  // `begun` and `marked` are the times of its first and last marks. `begun` is null until then, and 0 if it is not known.
  // `previous` is the game that was cleared to make way for it, which a battle's aftermath may still want.
  let game;
  const modelOf = (piece) => game.members[piece.dataset.member][piece.dataset.place];
  const woundsLeft = (piece) => piece.dataset.wounds - modelOf(piece).damage;
  const fallen = (piece) => (piece.dataset.wounds > 0 && woundsLeft(piece) === 0 ? rules.fallen : null);
  const fate = (piece) => (fallen(piece) ?? rules.states.find(({ name }) => name === modelOf(piece).state))?.tally;
  const injured = (piece) => Boolean(rules.injured) && !fallen(piece) && woundsLeft(piece) * 2 < piece.dataset.wounds;
  const hidden = () => pieces.filter((piece) => modelOf(piece).hiding).length;

  // The roster or the book may have changed since the game was kept, so take only what still fits.
  function begin(kept) {
    game = { members: {}, counters: {}, begun: null, marked: kept?.marked, previous: kept?.previous, secret: record(kept?.secret) };
    if (kept && kept.begun !== null) game.begun = Number(kept.begun) || 0;
    for (const { name, start } of rules.counters) game.counters[name] = clamp(kept?.counters?.[name], start, 999);
    for (const { dataset } of pieces) {
      const old = record(kept?.members?.[dataset.member]?.[dataset.place]);
      (game.members[dataset.member] ??= {})[dataset.place] = {
        damage: clamp(old.damage, 0, Number(dataset.wounds)),
        state: (rules.states.find(({ name }) => name === old.state) ?? rules.states[0])?.name,
        order: rules.orders.includes(old.order) ? old.order : rules.orders[0],
        expended: old.expended === true,
        hiding: old.hiding === true && "mayHide" in dataset,
      };
    }
  }

  function load() {
    try {
      return JSON.parse(localStorage.getItem(KEY));
    } catch {
      return null;
    }
  }

  function tallies() {
    const count = (tally) => pieces.filter((piece) => "counts" in piece.dataset && fate(piece) === tally).length;
    return { killed: count("killed"), out_of_action: count("out_of_action"), vp: game.counters[counterFor("vp")?.name] ?? 0 };
  }

  function read() {
    const { previous, ...marks } = game;
    const starting = pieces.filter((piece) => "counts" in piece.dataset).length;
    return structuredClone({ ...marks, tallies: tallies(), starting, incapacitated: tallies().out_of_action });
  }

  function save() {
    try {
      localStorage.setItem(KEY, JSON.stringify({ ...read(), previous: game.previous }));
    } catch {
      document.getElementById("unsaved").hidden = false;
    }
  }

  function clear() {
    const { previous, ...cleared } = { ...game, tallies: tallies() };
    begin(null);
    game.previous = cleared.begun === null ? previous : cleared;
  }

  // A roster in a campaign has these notices once a battle of its is confirmed.
  const offer = document.getElementById("battle-over");
  const clearedNotice = document.getElementById("battle-cleared");
  const reportedAt = Date.parse(page.dataset.finished);
  const begunBeforeReport = () => game.begun !== null && game.begun <= reportedAt;
  const agreesWithReport = () => Object.entries(clearedNotice.dataset).every(([name, count]) => tallies()[name] === Number(count));

  // Makes this a game of its own, whatever the device's clock says.
  function keepPlaying() {
    game.begun = Math.max(Date.now(), reportedAt + 1);
  }

  // Draws another side's document onto its pieces, which then take no marks.
  function drawOnto(container, marks) {
    const own = game;
    game = { members: {} };
    for (const piece of all("[data-member]", container)) {
      const { member, place } = piece.dataset;
      const fresh = { damage: 0, state: rules.states[0]?.name, order: rules.orders[0], expended: false };
      (game.members[member] ??= {})[place] = { ...fresh, ...record(marks?.members?.[member]?.[place]) };
      drawPiece(piece);
      for (const control of all("[data-do]", piece)) control.disabled = true;
    }
    game = own;
  }

  function drawPiece(piece) {
    const model = modelOf(piece);
    const flags = { injured: injured(piece), fit: !injured(piece), fallen: fallen(piece), hiding: model.hiding };
    flags.plain = !(flags.injured || flags.fallen || flags.hiding);
    for (const node of all("[data-when]", piece)) node.hidden = !flags[node.dataset.when];
    piece.classList.toggle("down", Boolean(fate(piece) || flags.fallen));
    piece.classList.toggle("expended", model.expended);
    piece.classList.toggle("ordered", model.order !== rules.orders[0]);
    piece.classList.toggle("shaken", model.state !== rules.states[0]?.name);
    write("[data-show=wounds]", woundsLeft(piece), piece);
    write("[data-show=order]", model.order, piece);
    write("[data-show=activation]", rules.activation?.[Number(model.expended)], piece);
    for (const select of all("select", piece)) select.value = model.state;
    for (const button of all("[data-do=wound]", piece)) {
      button.ariaDisabled = button.dataset.by < 0 ? woundsLeft(piece) === 0 : model.damage === 0;
    }
  }

  function draw() {
    pieces.forEach(drawPiece);
    for (const { name, start } of rules.counters) {
      const stepper = all("[data-counter]").find((node) => node.dataset.counter === name);
      write("b", game.counters[name], stepper);
      stepper.querySelector("button").ariaDisabled = game.counters[name] === start;
    }
    for (const box of all("[data-do=hide]")) {
      box.checked = modelOf(pieceOf(box)).hiding;
      box.disabled = !box.checked && hidden() >= hidingLimit;
    }
    if (offer) offer.hidden = !begunBeforeReport();
    write("[data-show=hidden]", hidden());
    for (const [tally, count] of Object.entries(tallies())) write(`[data-show=${tally}]`, count);
  }

  const pieceOf = (control) => document.getElementById(control.dataset.piece) ?? control.closest("[data-member]");

  // Each returns what a screen reader should say, where its control does not say it already.
  const actions = {
    wound(button, piece, model) {
      model.damage = clamp(model.damage - Number(button.dataset.by), 0, Number(piece.dataset.wounds));
      const condition = fallen(piece) ?? (injured(piece) ? rules.injured : null);
      return `${piece.ariaLabel}: ${woundsLeft(piece)} of ${piece.dataset.wounds} wounds. ${condition?.name ?? ""}`;
    },
    order(button, piece, model) {
      model.order = rules.orders[(rules.orders.indexOf(model.order) + 1) % rules.orders.length];
      return `${piece.ariaLabel}: ${model.order}`;
    },
    activate(button, piece, model) {
      model.expended = !model.expended;
      return `${piece.ariaLabel}: ${rules.activation[Number(model.expended)]}`;
    },
    state(select, piece, model) {
      model.state = select.value;
    },
    hide(box, piece, model) {
      model.hiding = box.checked;
      return `${rules.hiding.name}: ${hidden()} of ${hidingLimit}`;
    },
    count(button) {
      const { name, title, start } = rules.counters.find(({ name }) => name === button.closest("[data-counter]").dataset.counter);
      game.counters[name] = clamp(game.counters[name] + Number(button.dataset.by), start, 999);
      const turned = button.dataset.by > 0 && name === counterFor("turn")?.name && rules.activation;
      if (turned) pieces.forEach((piece) => (modelOf(piece).expended = false));
      return `${title}: ${game.counters[name]}.${turned ? ` Everyone is ${rules.activation[0]}.` : ""}`;
    },
    reset() {
      clear();
      return "A new game has begun.";
    },
    keep() {
      keepPlaying();
      return "The game is kept.";
    },
    restore() {
      if (game.previous) begin({ ...game.previous, previous: game.previous });
      keepPlaying();
      return "The game is back.";
    },
  };

  function act(control) {
    if (!control || control.ariaDisabled === "true") return;
    const piece = pieceOf(control);
    const words = actions[control.dataset.do](control, piece, piece && modelOf(piece));
    if (control.dataset.do !== "reset") {
      game.begun ??= Date.now();
      game.marked = Math.max(Date.now(), game.begun);
    }
    if (clearedNotice) clearedNotice.hidden = true;
    draw();
    save();
    if (words) say(words);
    document.dispatchEvent(new CustomEvent("play:changed"));
  }

  // A tap beside an open tip closes it, and must not also press what lies beneath.
  let closing = false;
  addEventListener("pointerdown", ({ target }) => {
    closing = Boolean(page.showPopover && page.querySelector(":popover-open")) && !target.closest("[popover]");
  });
  page.addEventListener("click", (event) => {
    if (closing && event.detail) event.preventDefault();
    else act(event.target.closest("button[data-do]"));
  });
  page.addEventListener("change", ({ target }) => act(target.closest("[data-do]")));

  function resume() {
    const kept = load();
    begin(kept);
    draw();
    return kept;
  }
  // Another tab may have moved the game on, or signed out.
  addEventListener("storage", ({ key }) => key === KEY && page.isConnected && resume());
  addEventListener("pageshow", ({ persisted }) => persisted && page.isConnected && resume());
  new BroadcastChannel("skirmish:sign-out").onmessage = () => {
    page.replaceWith(document.getElementById("signed-out").content);
    document.title = "Signed out · Skirmish";
  };
  if (resume()) {
    // With the report's tallies and no mark since, it is that battle's game. If in doubt, the player is asked instead.
    if (begunBeforeReport() && game.marked <= reportedAt && agreesWithReport()) {
      clear();
      draw();
      clearedNotice.hidden = false;
    }
    save(); // an edit to the roster may have changed the tallies
  }
  window.skirmishPlay = {
    read,
    replace(marks) {
      begin(marks);
      draw();
      save();
    },
    setOpponent() {},
    drawOnto,
  };
  page.classList.add("listening");
})();
