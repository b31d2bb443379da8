// In the results grid, Tab and Enter go from box to box, past each game's links, and then to Save.
// Shift+Tab is left alone, so that those links can still be reached.
document.querySelector("[data-grid]")?.addEventListener("keydown", (event) => {
  const form = event.currentTarget;
  const boxes = [...form.querySelectorAll("input[type=number]")];
  const place = boxes.indexOf(event.target);
  if (place < 0 || event.shiftKey || !["Tab", "Enter"].includes(event.key)) return;
  event.preventDefault();
  const next = boxes[place + 1] ?? form.querySelector("button");
  next.focus();
  next.select?.();
});
