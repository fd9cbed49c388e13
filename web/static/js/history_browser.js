// Moves the history browser from moment to moment in place: by link, slider, key or by itself.

const PATIENCE = 15000;
const KEPT = new Set(["marks", "pace", "play"]);
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };

const byId = (id) => document.getElementById(id);
const root = document.documentElement;
const shown = () => byId("browser").dataset;
const panel = () => document.querySelector("[data-panel]");

let wanted = Number(shown().at);
let next = null;
let loading = false;
let dragging = false;
let player = null;
let marks = { source: null, headings: [], notes: [] };

// Only the newest wish waits, so a held key or a dragged slider never builds up a queue.
async function load(url, options = {}) {
  next = { url, ...options };
  if (loading) return;
  loading = true;
  while (next) {
    const wish = next;
    next = null;
    await visit(wish);
  }
  loading = false;
  byId("slider").value = dragging ? byId("slider").value : (wanted = Number(shown().at));
  if (player !== null) playOn();
}

async function visit({ url, body, stepping }) {
  const still = stepping && "still" in panel().dataset;
  const headers = { "HX-Request": "true", ...(still && { "Keep-Panel": "true" }) };
  try {
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers, signal: AbortSignal.timeout(PATIENCE) });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (page.getElementById("handover")) return location.assign(response.url);
    if (!page.getElementById("browser")) return fail(page.getElementById("cause")?.textContent);
    show(page, { still, drafts: !(body && response.ok && body.has("text")) });
  } catch {
    fail("The server is out of reach. This is the last moment that came.");
  }
}

function show(page, { still, drafts }) {
  const before = panel().id;
  const typed = (node) => drafts && node.matches?.("[data-draft], [name=luck]");
  Idiomorph.morph(byId("browser"), page.getElementById("browser"), {
    callbacks: {
      beforeNodeMorphed: (node) => !KEPT.has(node.id) && !(still && node === panel()) && !(typed(node) && node.matches("textarea")),
      beforeAttributeUpdated: (name, node) =>
        !(name === "open" && node.matches("details")) &&
        !(["value", "checked"].includes(name) && (typed(node) || node.id === "slider")),
    },
  });
  document.title = page.title;
  if (before !== panel().id) panel().scrollTop = 0;
  if (still) markStill();
  if (next) preview(wanted);
  remember();
  if (still || !byId("sieve")) reveal();
  drawMarks();
}

// Safari refuses more than a few changes of address a second.
let remembering;
function remember() {
  clearTimeout(remembering);
  if (next || player !== null) remembering = setTimeout(() => history.replaceState(null, "", shown().url), 300);
  else history.replaceState(null, "", shown().url);
}

function fail(message) {
  pause();
  next = null;
  preview(Number(shown().at));
  byId("trouble").querySelector("p").textContent = message ?? "The server did not answer. Try again.";
  byId("trouble").hidden = false;
}

function goTo(at) {
  const to = Math.max(0, Math.min(Number(shown().head), at));
  if (to === wanted) return;
  const url = new URL(shown().url, location);
  url.searchParams.set("at", (wanted = to));
  preview(to);
  load(url, { stepping: true });
}

function step(name, byRound = false) {
  const starts = byRound ? marks.headings.map(({ at }) => at) : [wanted - 1, wanted + 1];
  const to = { first: 0, last: Infinity, back: starts.findLast((at) => at < wanted) ?? 0, forward: starts.find((at) => at > wanted) ?? Infinity };
  goTo(to[name]);
}

function preview(at) {
  byId("slider").value = byId("counter").textContent = at;
  const passed = (span) => marks.headings.findLast((heading) => heading.span === span && heading.at <= at);
  if (dragging) byId("caption").textContent = passed("chapter")?.text ?? "";
}

// The outline and the matches are the same at every moment, so they stay, and only their mark moves.
function markStill() {
  const at = Number(shown().at);
  const links = [...panel().querySelectorAll("[data-from], [data-only]")];
  const from = links.map((link) => link.dataset.from).findLast((start) => start <= at);
  for (const link of links) {
    const current = link.dataset.only ? Number(link.dataset.only) === at : link.dataset.from === from;
    link.ariaCurrent = current ? "step" : null;
    if (link.dataset.only) link.parentElement.classList.toggle("current", current);
  }
  if (byId("sieve")) byId("sieve").elements.at.value = at;
}

function reveal() {
  const list = panel();
  const current = list.querySelector('[aria-current="step"]');
  if (!current) return;
  const row = (current.closest(".told > li") ?? current).getBoundingClientRect();
  const box = list.getBoundingClientRect();
  if (row.top < box.top || row.bottom > box.bottom) list.scrollTop += row.top - box.top - Math.max(0, (box.height - row.height) / 3);
}

async function drawMarks() {
  const { marks: source, head } = shown();
  if (source === marks.source) return;
  marks.source = source;
  const found = await fetch(source).then((response) => (response.ok ? response.json() : null), () => null);
  if (source !== marks.source) return;
  marks = found ? { source, ...found } : { ...marks, source: null };
  const tick = (at, kind) => {
    const line = document.createElementNS(byId("marks").namespaceURI, "line");
    const x = `${(100 * at) / Math.max(1, head)}%`;
    for (const [name, value] of Object.entries({ x1: x, x2: x, y2: kind === "chapter" ? 9 : 4, class: kind })) line.setAttribute(name, value);
    return line;
  };
  const headings = marks.headings.filter(({ span }) => span === "chapter" || marks.headings.length < 100);
  byId("marks").replaceChildren(...headings.map(({ at, span }) => tick(at, span)), ...marks.notes.map((at) => tick(at, "note")));
}

function play() {
  player = 0;
  byId("play").ariaLabel = "Pause";
  root.classList.add("is-playing");
  goTo(wanted < Number(shown().head) ? wanted + 1 : 0);
  if (!loading) playOn();
}

function playOn() {
  clearTimeout(player);
  if (wanted >= Number(shown().head)) pause();
  else player = setTimeout(() => goTo(wanted + 1), byId("pace").value);
}

function pause() {
  clearTimeout(player);
  player = null;
  byId("play").ariaLabel = "Play";
  root.classList.remove("is-playing");
}

const playOrPause = () => (player === null ? play() : pause());

document.addEventListener("click", (event) => {
  if (event.target.closest("#play")) return playOrPause();
  if (event.target.closest("#fold")) return root.classList.toggle("is-folded"), reveal();
  const link = event.target.closest("#dock a[href]:not([data-leaves])");
  if (!link || link.pathname !== new URL(shown().url, location).pathname || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  pause();
  if (link.dataset.step) return step(link.dataset.step);
  if (link.dataset.from ?? link.dataset.only) return goTo(Number(link.dataset.from ?? link.dataset.only));
  const url = new URL(link.href);
  // These links were written for the moment that had come when they were drawn; a later one may be on its way.
  if (link.matches("[data-anew], #finder-tabs a, #deeds a")) url.searchParams.set("at", wanted);
  if (link.matches("[data-anew]")) panel().scrollTop = 0;
  wanted = Number(url.searchParams.get("at"));
  byId("more").open = false;
  root.classList.remove("is-folded");
  load(url);
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || "leaves" in form.dataset) return;
  event.preventDefault();
  pause();
  const sent = new URLSearchParams(new FormData(form));
  if (form.method !== "post") load(`${form.action}?${sent}`);
  else if (!form.dataset.sending) {
    form.dataset.sending = "true";
    load(form.action, { body: sent }).then(() => delete form.dataset.sending);
  }
});

document.addEventListener("change", ({ target }) => target.matches("#sieve select") && target.form.requestSubmit());
document.addEventListener("input", ({ target }) => target.id === "slider" && (pause(), goTo(Number(target.value))));
document.addEventListener("pointerdown", ({ target }) => (dragging = target.id === "slider"));
for (const end of ["pointerup", "pointercancel"]) document.addEventListener(end, () => (dragging = false));

document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest("input:not(#slider), select, textarea")) return;
  if (event.key === " " && !event.target.closest("button, summary")) playOrPause();
  else if (event.key in KEYS) pause(), step(KEYS[event.key], event.shiftKey);
  else return;
  event.preventDefault();
});

matchMedia("(min-width: 62rem)").addEventListener("change", reveal);
if (!byId("sieve")) reveal();
drawMarks();
