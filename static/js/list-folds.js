// Opens the game that the address names, and keeps what is unfolded through Back.
{
  const folds = [...document.querySelectorAll(".list-choice details")];

  function openNamedGame() {
    const game = document.getElementById(location.hash.slice(1))?.querySelector(":scope > .game");
    if (game) game.open = true;
  }

  for (const place of history.state?.unfolded ?? []) folds[place]?.setAttribute("open", "");
  openNamedGame();
  addEventListener("hashchange", openNamedGame);

  document.querySelector(".list-choice").addEventListener("click", ({ target }) => {
    if (target.closest(".tile")) {
      history.replaceState({ unfolded: folds.flatMap((fold, place) => (fold.open ? [place] : [])) }, "");
    }
    // A wide screen has room for a whole game at once.
    const game = target.closest(".game > summary")?.parentElement;
    if (game && matchMedia("(min-width: 60rem)").matches) {
      for (const faction of game.querySelectorAll(".faction")) faction.open = true;
    }
  });
}
