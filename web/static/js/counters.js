// Counters: taps that come faster than the server answers wait their turn, where a second tap on a move is dropped.

const waiting = [];

// On the window, so that it comes before the guard against double clicks.
window.addEventListener("click", (event) => {
  const button = event.target.closest("[data-repeats]");
  if (!button) return;
  event.preventDefault();
  event.stopPropagation();
  waiting.push(button.dataset.repeats);
  sendNext();
}, true);

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.xhr.status !== 200) waiting.length = 0;
  setTimeout(sendNext);
});

function sendNext() {
  while (waiting.length > 0 && !document.documentElement.classList.contains("is-sending")) {
    const button = document.querySelector(`[data-repeats="${CSS.escape(waiting.shift())}"]`);
    button?.form.requestSubmit(button);
  }
}
