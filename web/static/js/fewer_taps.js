// Sends a decision's only answer, asks for a second touch before a dangerous move, and opens the story so far once.

const BREATH = 700;
const root = document.documentElement;
const byId = (id) => document.getElementById(id);
let timer;
let sent = null;

function planOnlyAnswer() {
  clearTimeout(timer);
  if (byId("only-answer")) timer = setTimeout(sendOnlyAnswer, BREATH);
}

// Each is sent once: if that is refused or lost, the player has its button.
function sendOnlyAnswer() {
  const button = byId("only-answer");
  if (!button || button.value === sent) return;
  if (document.hidden || root.matches(".is-playing, .is-sending, .is-offline") || document.querySelector(":popover-open")) return planOnlyAnswer();
  sent = button.value;
  button.form.requestSubmit(button);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-risk]");
  if (!button || event.defaultPrevented) return;
  event.preventDefault();
  const { value, dataset } = button;
  const dialog = byId("second-touch");
  byId("second-touch-move").textContent = dataset.label;
  byId("second-touch-risk").textContent = dataset.risk;
  dialog.returnValue = "";
  dialog.onclose = () => {
    // The table may have changed meanwhile, and with it what this element stands for.
    const same = document.querySelector(`[data-risk][value="${CSS.escape(value)}"]`);
    if (dialog.returnValue === "yes") same?.form.requestSubmit(same);
  };
  dialog.showModal();
});

// The second half of a double tap must not answer the question that the first half asked.
byId("second-touch").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());

// A move that was made on a sheet leaves the table in sight.
document.addEventListener("submit", ({ target }) => {
  if (["move", "undo", "redo"].includes(target.id)) for (const sheet of document.querySelectorAll(":popover-open")) sheet.hidePopover();
});

function openOnce() {
  const sheet = document.querySelector("[data-opens-once]");
  if (!sheet) return;
  const key = `questlog-opened-${byId("table").dataset.game}`;
  try {
    if (sessionStorage.getItem(key) === sheet.dataset.opensOnce) return;
    sessionStorage.setItem(key, sheet.dataset.opensOnce);
  } catch {
    // Without storage it opens at every visit.
  }
  sheet.showPopover();
}

document.addEventListener("htmx:afterSettle", planOnlyAnswer);
openOnce();
planOnlyAnswer();
