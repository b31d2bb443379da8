// Play mode keeps a game in this browser. It fills in a report and an aftermath, and is set against an opponent's report.
(() => {
  const WORDS = { killed: "killed", out_of_action: "out of action", vp: "scored" };

  function gameOf(roster) {
    try {
      return JSON.parse(localStorage.getItem(`skirmish:play:${roster}`));
    } catch {
      return null;
    }
  }

  // A game with no marks, or with none since the report of a battle that is now confirmed, is not this battle.
  function talliesOf(roster, finished) {
    const game = gameOf(roster);
    if (!game?.tallies || game.begun === null || game.marked <= Date.parse(finished)) return [];
    const counts = Object.keys(WORDS).map((name) => [name, game.tallies[name]]);
    return counts.filter(([, count]) => Number.isInteger(count) && count >= 0);
  }

  for (const side of document.querySelectorAll("[data-played]")) {
    for (const [name, count] of talliesOf(side.dataset.played, side.dataset.finished)) {
      const input = side.querySelector(`[data-tally=${name}]`);
      if (!input || input.value) continue;
      input.value = count;
      side.querySelector("[data-filled]").hidden = false;
    }
  }

  for (const notice of document.querySelectorAll("[data-compared]")) {
    const own = talliesOf(notice.dataset.compared, notice.dataset.finished).filter(([name]) => name in notice.dataset);
    if (!own.length) continue;
    const agrees = own.every(([name, count]) => notice.dataset[name] === String(count));
    const counts = own.map(([name, count]) => `${count} ${WORDS[name]}`).join(" and ");
    notice.textContent = `Play mode on this device has ${counts} for your side. The report ${agrees ? "agrees" : "differs"}.`;
    notice.classList.toggle("success", agrees);
    notice.hidden = false;
  }

  // A model's place is "0", and a companion's is "0:KEY:0".
  function fillMember(card, models, talliedAs) {
    const count = (tally, companion) =>
      Object.entries(models).filter(
        ([place, model]) => talliedAs[model?.state] === tally && place.split(":").slice(1, -1).join(":") === companion,
      ).length;
    for (const input of card.querySelectorAll("[data-deaths]")) {
      const dead = count("killed", input.dataset.deaths);
      if (input.type === "checkbox") input.checked ||= dead > 0;
      else if (dead && !input.value) input.value = Math.min(dead, input.max);
    }
    const down = count("out_of_action", "");
    const hint = card.querySelector("[data-out-of-action]");
    hint.querySelector("span").textContent = down;
    hint.hidden = !down;
    for (const fold of [...card.querySelectorAll("[data-injury]")].slice(0, down)) fold.open = true;
  }

  // The battle's game is the one that was begun before its report and has the same tallies. It may have been cleared since.
  function fillAftermath(form) {
    const { marked, reported, killed, out_of_action } = form.dataset;
    const notice = form.querySelector("[data-filled]");
    const kept = gameOf(marked);
    const shared = JSON.parse(document.getElementById("shared-marks")?.textContent ?? "null");
    const game = [shared, kept, kept?.previous].find(
      (game) =>
        !(game?.begun > Date.parse(reported)) &&
        game?.tallies?.killed === Number(killed) &&
        game.tallies.out_of_action === Number(out_of_action),
    );
    if (!game || !notice) return;
    const talliedAs = JSON.parse(document.getElementById("tallied-as").textContent);
    for (const card of form.querySelectorAll("[data-member]")) fillMember(card, game.members?.[card.dataset.member] ?? {}, talliedAs);
    notice.textContent =
      game === shared
        ? "The casualties are filled in from the game that you played."
        : "The casualties are filled in from play mode on this device. Check that they are this battle's.";
  }

  document.querySelectorAll("[data-marked]").forEach(fillAftermath);
})();
