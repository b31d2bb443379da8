// The colour and photos page: shows the emblems in the chosen colour, and sends a photo as soon as it is chosen.
document.addEventListener("change", ({ target }) => {
  if (target.name === "colour") document.getElementById("emblems").className = `hue-${target.value}`;
  if (target.name !== "photo" || !target.files.length) return;
  const error = target.form.querySelector(".errorlist");
  const largest = Number(target.dataset.largest);
  error.hidden = target.files[0].size <= largest * 1024 * 1024;
  if (error.hidden) {
    target.previousElementSibling.textContent = "Sending…";
    target.form.submit();
  } else {
    error.textContent = `A photo may be ${largest} MB at most. Choose a smaller one.`;
    target.value = "";
  }
});
