// Small comforts at the table: one move for a double click, arrow keys through the moments, copying an invite.

const DOUBLE_TAP = 350;
const STEPS = { ArrowLeft: "step-back", ArrowRight: "step-forward" };
const ONCE = '[form="move"], [data-once]';
let lastTap = -Infinity;

// The answer to a first click can put another move under the pointer before the second click lands.
document.addEventListener("click", (event) => {
  if (!event.target.closest(ONCE)) return;
  const touched = event.pointerType === "touch";
  if (event.detail > 1 || (touched && event.timeStamp - lastTap < DOUBLE_TAP)) event.preventDefault();
  if (touched) lastTap = event.timeStamp;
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
  if (!target.closest(".menu")) closeMenus();
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  // Browsers give the clipboard only to pages on HTTPS or this computer, which a home network's are not.
  const copied = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
  button.querySelector("span").textContent = copied || document.execCommand("copy") ? "Copied" : "Copy it by hand";
});

function closeMenus() {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = false;
}
