// Asks the server for its verdict on the selection after each tick.
(() => {
  const form = document.getElementById("selection");
  let latest = 0;

  async function check() {
    const asked = ++latest;
    const query = new URLSearchParams({ step: "check" });
    for (const box of form.querySelectorAll("input:checked")) query.append(box.name, box.value);
    let verdict = null;
    try {
      const html = await (await fetch(`${location.pathname}?${query}`)).text();
      verdict = new DOMParser().parseFromString(html, "text/html").getElementById("verdict");
    } catch {
      // Said below.
    }
    if (asked !== latest) return;
    document.getElementById("verdict").replaceChildren(...(verdict?.childNodes ?? ["Not checked: the site cannot be reached."]));
  }

  form.addEventListener("change", ({ target }) => target.matches("input") && check());
  // Going Back restores the ticks, but not the verdict on them.
  addEventListener("pageshow", () => performance.getEntriesByType("navigation")[0]?.type === "back_forward" && check());
})();
