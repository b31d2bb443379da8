// Shows each <time> in the reader's zone, and lets a deadline be typed in it. With no script, both are in UTC.
(() => {
  const format = new Intl.DateTimeFormat("en-GB", {
    day: "numeric", month: "short", year: "numeric", hour: "2-digit", minute: "2-digit", timeZoneName: "short",
  });
  function showTimes() {
    for (const time of document.querySelectorAll("time[datetime]")) {
      time.textContent = format.format(new Date(time.dateTime));
    }
  }
  showTimes();
  document.addEventListener("redrawn", showTimes);

  // A browser may give an old name (Asia/Calcutta) that the server knows only by its new one (Asia/Kolkata).
  function ownAmong(names) {
    const own = format.resolvedOptions().timeZone;
    return names.includes(own) ? own : names.find((timeZone) => {
      try {
        return new Intl.DateTimeFormat("en-GB", { timeZone }).resolvedOptions().timeZone === own;
      } catch {
        return false;
      }
    });
  }

  // A form that comes back with errors already names the zone that it was typed in.
  const zone = document.querySelector("select[data-own-zone]");
  const own = zone?.value === "UTC" && ownAmong([...zone.options].map((option) => option.value));
  if (own) {
    const input = zone.form.elements.deadline;
    if (input.value) {
      const moment = new Date(`${input.value}Z`);
      input.value = new Date(moment - moment.getTimezoneOffset() * 60000).toISOString().slice(0, 16);
    }
    zone.value = own;
  }
})();
