// Back closes an open sheet. Where one was closed in another way, Back passes over the step that it left.

const openSheets = () => document.querySelectorAll(":popover-open");
const addressIfSheet = () => (history.state?.sheet ? location.href : null);
let sheetStep = addressIfSheet();

document.addEventListener("toggle", ({ target, newState }) => {
  if (newState !== "open" || !target.popover || history.state?.sheet || !navigator.userActivation?.isActive) return;
  history.pushState({ sheet: true }, "");
  sheetStep = location.href;
}, true);

// A page that puts a step of its own on top has left the sheet's.
for (const change of ["questlog:shown", "htmx:afterSettle"]) document.addEventListener(change, () => (sheetStep = addressIfSheet()));

addEventListener("popstate", ({ state }) => {
  const hasLeftSheetStep = location.href === sheetStep && !state?.sheet;
  sheetStep = addressIfSheet();
  if (hasLeftSheetStep && !openSheets().length) history.back();
  for (const sheet of openSheets()) sheet.hidePopover();
});
