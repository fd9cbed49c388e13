// Sends chat in the background, so that it never holds up a move, and counts what this device has not shown yet.

const byId = (id) => document.getElementById(id);
const PATIENCE = 15000;
let sending = Promise.resolve();
let readInThisTab = 0;

document.addEventListener("submit", (event) => {
  if (event.target.id !== "say") return;
  event.preventDefault();
  const body = new URLSearchParams(new FormData(event.target));
  const url = event.target.action;
  byId("say-text").value = "";
  sending = sending.then(() => send(url, body));
});

async function send(url, body) {
  let fault = "";
  try {
    const response = await fetch(url, { method: "POST", body, headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(PATIENCE) });
    const answer = new DOMParser().parseFromString(await response.text(), "text/html");
    if (!response.ok) fault = answer.getElementById("cause")?.textContent ?? "The server did not take it. Try again.";
  } catch {
    fault = "That got no answer. If it does not show here, send it again.";
  }
  Object.assign(byId("say-fault"), { textContent: fault, hidden: !fault });
  if (fault) byId("say-text").value = `${body.get("text")} ${byId("say-text").value}`.trim();
  document.dispatchEvent(new Event("questlog:look"));
}

function count() {
  const chat = byId("chat");
  if (!chat) return;
  const theirs = [...chat.querySelectorAll("[data-said]:not(.mine)")].map((said) => Number(said.dataset.said));
  const inSight = chat.matches(":popover-open") && !document.hidden;
  const read = remembered(`questlog-chat-${chat.dataset.game}`, inSight ? Math.max(0, ...theirs) : 0);
  const unread = theirs.filter((id) => id > read).length;
  Object.assign(byId("unread"), { hidden: !unread, textContent: unread });
}

function remembered(key, read) {
  readInThisTab = Math.max(readInThisTab, read);
  try {
    const stored = Number(localStorage.getItem(key));
    if (readInThisTab > stored) localStorage.setItem(key, readInThisTab);
    return Math.max(stored, readInThisTab);
  } catch {
    return readInThisTab;
  }
}

for (const change of ["htmx:afterSettle", "toggle", "visibilitychange"]) document.addEventListener(change, count, true);
count();
