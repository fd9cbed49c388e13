// A game's forms: shows a field only while it matters, and keeps what was typed through live updates and reloads.

const inputsOf = (box) => [...box.querySelectorAll("[name]")];
const isTick = (input) => input.type === "checkbox" || input.type === "radio";
const held = (box) => inputsOf(box).filter((input) => (isTick(input) ? input.checked : input.value.trim())).map((input) => input.value);

function arrange(fields) {
  const boxes = new Map();
  const ruledOut = new Set();
  for (const box of fields.querySelectorAll("[data-field]")) {
    const { field, when, option, most } = box.dataset;
    boxes.set(field, box);
    if (most) leaveOneSpare(box, Number(most));
    if (!boxes.has(when)) continue;
    const earlier = held(boxes.get(when));
    if (ruledOut.has(when) || (option && !earlier.includes(option))) ruledOut.add(field);
    // Clearing one row of a list must not take the rows after it along.
    const standsAlone = box.matches(".is-text") && held(box).length > 0;
    box.hidden = ruledOut.has(field) || (earlier.length === 0 && !standsAlone);
    for (const input of inputsOf(box)) input.disabled = box.hidden;
  }
}

function leaveOneSpare(box, most) {
  const rows = inputsOf(box);
  const used = rows.findLastIndex((row) => row.value.trim()) + 1;
  if (used === rows.length && used < most) addRow(box);
  for (const row of rows.slice(used + 1)) if (row !== document.activeElement) row.remove();
}

function addRow(box) {
  const last = inputsOf(box).at(-1);
  const row = last.cloneNode();
  row.value = "";
  row.autofocus = false;
  last.after(row);
}

// Drafts. A browser may refuse storage, and they then last as long as the page.

const STORE = `drafts ${location.pathname.split("/")[2]} ${new URLSearchParams(location.search).get("branch")}`;
const drafts = read();

function read() {
  try {
    return JSON.parse(sessionStorage.getItem(STORE)) ?? {};
  } catch {
    return {};
  }
}

function write() {
  try {
    sessionStorage.setItem(STORE, JSON.stringify(drafts));
  } catch {}
}

function restore(fields) {
  for (const [field, values] of Object.entries(drafts[fields.id]?.typed ?? {})) {
    const box = fields.querySelector(`[data-field="${CSS.escape(field)}"]`);
    if (!box || JSON.stringify(held(box)) === JSON.stringify(values)) continue;
    while (box.dataset.most && inputsOf(box).length < values.length) addRow(box);
    inputsOf(box).forEach((input, row) => {
      if (isTick(input)) input.checked = values.includes(input.value);
      else input.value = values[row] ?? "";
    });
    box.closest("details")?.setAttribute("open", "");
  }
}

function refresh() {
  for (const fields of document.querySelectorAll(".fields")) {
    if (fields.closest("[data-drafted]")) restore(fields);
    arrange(fields);
  }
}

document.addEventListener("input", ({ target }) => {
  // A preview confirms what was previewed, and would drop this change.
  document.querySelector("#preview button")?.setAttribute("disabled", "");
  const fields = target.closest(".fields");
  if (!fields) return;
  const box = target.closest("[data-field]");
  if (fields.closest("[data-drafted]")) {
    drafts[fields.id] = { typed: { ...drafts[fields.id]?.typed, [box.dataset.field]: held(box) } };
    write();
  }
  arrange(fields);
});

document.addEventListener("submit", ({ target }) => {
  const draft = drafts[target.querySelector(".fields")?.id];
  if (draft) draft.sent = true;
  write();
});

// A form that was sent and is not on the page again has been saved.
for (const [id, draft] of Object.entries(drafts)) {
  if (draft.sent && !document.getElementById(id)) delete drafts[id];
  else draft.sent = false;
}
write();

// While a form asks the same, a live update leaves it alone, with its faults, its focus and its caret.
if (window.Idiomorph) {
  const { callbacks } = Idiomorph.defaults;
  const others = callbacks.beforeNodeMorphed;
  callbacks.beforeNodeMorphed = (node, next) => !(node.dataset?.shape && node.dataset.shape === next.dataset?.shape) && others(node, next);
}

document.addEventListener("htmx:afterSettle", refresh);
refresh();

// The focus alone would leave the fault, which stands under its field, behind the prompt on a phone.
document.querySelector("[data-field]:has([aria-invalid])")?.scrollIntoView({ block: "center" });
