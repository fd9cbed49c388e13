// Waits for a hint or a review: asks the address in `data-awaits` until it stops answering 202, then shows the page anew.

const PAUSE = 500;
let coming = null;

async function ask() {
  const waiting = document.querySelector("[data-awaits]");
  if (!waiting && coming) document.getElementById(coming)?.scrollIntoView({ block: "nearest" });
  coming = waiting?.parentElement.id;
  const response = waiting && !document.hidden && (await fetch(waiting.dataset.awaits).catch(() => null));
  const table = document.getElementById("table");
  if (response?.status === 202) {
    const bar = waiting.querySelector("progress");
    if (bar) bar.value = (await response.json().catch(() => ({}))).progress ?? bar.value;
  } else if (response && response.status < 500) {
    if (!table) return location.reload();
    // A hint that is ready is no change to the game, so the page must disown the version that it has.
    table.dataset.version = "";
    document.dispatchEvent(new Event("questlog:look"));
  }
  setTimeout(ask, PAUSE);
}

ask();
