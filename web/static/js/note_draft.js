// A half-written note stays with the moment at which it was begun, through steps, other tabs and other pages.

const byId = (id) => document.getElementById(id);
const key = `questlog-note-${byId("browser").dataset.game}`;
const draft = () => JSON.parse(sessionStorage.getItem(key));

function keep(where) {
  const text = byId("note-text").value;
  if (text) sessionStorage.setItem(key, JSON.stringify({ at: where.at, moment: where.moment, text }));
  else sessionStorage.removeItem(key);
  restore();
}

function restore() {
  const form = byId("note");
  if (!form) return;
  const shown = byId("browser").dataset;
  const { at, moment, text } = draft() ?? shown;
  const action = new URL(form.action);
  action.searchParams.set("moment", moment);
  form.action = action;
  if (text && !byId("note-text").value) byId("note-text").value = text;
  byId("note-at").textContent = at;
  byId("note-here").hidden = moment === shown.moment;
}

document.addEventListener("input", ({ target }) => target.id === "note-text" && keep(draft() ?? byId("browser").dataset));
document.addEventListener("click", ({ target }) => target.closest("#note-here") && keep(byId("browser").dataset));
document.addEventListener("questlog:shown", ({ detail }) => {
  if (detail.noted) sessionStorage.removeItem(key);
  restore();
});
restore();
