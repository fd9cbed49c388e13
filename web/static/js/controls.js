// Small comforts on every page: one move for a double click, arrow keys at the table, menus, copying and printing.

const DOUBLE_TAP = 450;
const STEPS = { ArrowLeft: "step-back", ArrowRight: "step-forward" };
const ONCE = '[form="move"], [data-once]';
let lastTap = -Infinity;

// The answer to a first click can put another move, or a sheet's button, under the pointer before the second click lands.
document.addEventListener("click", (event) => {
  const isOnce = event.target.closest(ONCE);
  const touched = event.pointerType === "touch";
  if ((isOnce && event.detail > 1) || (touched && event.timeStamp - lastTap < DOUBLE_TAP)) event.preventDefault();
  else if (touched && isOnce) lastTap = event.timeStamp;
}, true);

document.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && event.target.closest(ONCE)) event.preventDefault();
  if (event.key === "Escape") closeMenus();
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (event.key in STEPS && !event.target.closest("input, select, textarea, .board")) {
    document.getElementById(STEPS[event.key])?.click();
  }
});

document.addEventListener("click", async ({ target }) => {
  closeMenus(target.closest(".menu"));
  if (target.closest("[data-print]")) print();
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // Browsers give the clipboard only to pages on HTTPS or this computer, which a home network's are not.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  button.querySelector("span").textContent = copied || document.execCommand("copy") ? "Copied" : "Copy it by hand";
});

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
}, true);

// A server that refuses a large upload may hang up before the browser has read why.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.mostBytes) return;
  const tooLarge = target.files[0]?.size > Number(target.dataset.mostBytes);
  target.setCustomValidity(tooLarge ? "This file is too large to send. The server's operator can import it with “questlog import”." : "");
});

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu === except;
}
