// Plays beats over the board: at the table those since the last tap, and elsewhere on `questlog:play`.
// Any tap skips it, and none is held up.

const WHOLE = 3600;
const SLOWEST = 1000;
const QUICKEST = 500;
const RING = "3px solid #e0a92e";
const root = document.documentElement;
const byId = (id) => document.getElementById(id);
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

let waiting = [];
let playedTo = Infinity;
let endsAt = 0;
let timer = null;
let onBoard = [];
const lastSeen = new Map();

const beats = () => [...(byId("beats")?.children ?? [])];
const motionsIn = (beat, kind) => [...beat.querySelectorAll(kind ? `[data-motion="${kind}"]` : "[data-motion]")];

function pieceCalled(name) {
  const all = name ? document.querySelectorAll(`#board [data-piece="${CSS.escape(name)}"]`) : [];
  return [...all].find((piece) => piece.getBoundingClientRect().width > 0);
}

function middleOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

// A piece that is gone plays where it last stood, or else in the middle; one outside the board's frame, at its edge.
function pointFor(name) {
  const frame = byId("board").getBoundingClientRect();
  const { x, y } = pieceCalled(name) ? middleOf(pieceCalled(name)) : (lastSeen.get(name) ?? middleOf(byId("board")));
  const within = (value, low, high) => Math.max(low + 30, Math.min(high - 30, value));
  return { x: within(x, frame.left, frame.right), y: within(y, frame.top, frame.bottom) };
}

function play(more, within = WHOLE) {
  if (!more.length) return;
  waiting.push(...more.map((beat) => beat.cloneNode(true)));
  if (timer !== null) return holdBack();
  endsAt = performance.now() + Math.min(within, WHOLE);
  root.classList.add("is-playing");
  next();
}

function next() {
  clearStage();
  const left = endsAt - performance.now();
  if (!waiting.length || left < QUICKEST / 2 || !byId("board")) return stop();
  // Where time is short, the lightest beats go first, and of those the oldest.
  while (waiting.length > Math.max(1, left / QUICKEST)) {
    const lightest = Math.min(...waiting.map((beat) => Number(beat.dataset.weight)));
    waiting.splice(waiting.findIndex((beat) => Number(beat.dataset.weight) === lightest), 1);
  }
  const duration = Math.max(QUICKEST, Math.min(SLOWEST, left / waiting.length));
  const beat = waiting.shift();
  show(beat, duration);
  holdBack(beat);
  timer = setTimeout(next, duration);
}

function show(beat, duration) {
  const frame = byId("board").getBoundingClientRect();
  const caption = place(beat.querySelector("p"), { x: frame.left + 6, y: frame.top });
  caption.className = "caption";
  caption.style.width = `${frame.width - 12}px`;
  for (const piece of JSON.parse(beat.dataset.pieces).map(pieceCalled).filter(Boolean)) ring(piece, frame, duration);
  if (stillness.matches) return;
  for (const motion of motionsIn(beat)) MOTIONS[motion.dataset.motion](motion, duration);
}

function place(element, { x, y }) {
  Object.assign(element.style, { left: `${x}px`, top: `${y}px` });
  return byId("playback").appendChild(element);
}

function ring(piece, frame, duration) {
  if (!piece.ownerSVGElement) return animatePiece(piece, { outline: [RING, RING], outlineOffset: ["-2px", "-2px"] }, { duration });
  const { left, top, right, bottom, width, height } = piece.getBoundingClientRect();
  if (left < frame.left - 4 || top < frame.top - 4 || right > frame.right + 4 || bottom > frame.bottom + 4) return;
  const mark = place(document.createElement("div"), { x: left, y: top });
  mark.className = "ring";
  Object.assign(mark.style, { width: `${width}px`, height: `${height}px` });
}

function flyOff(motion, duration) {
  const frames = { transform: ["scale(0.4)", "scale(1.25)", "translateY(-34px)"], opacity: [0, 1, 1, 0.2] };
  place(motion.cloneNode(true), pointFor(motion.dataset.on)).animate(frames, { duration, easing: "ease-out", fill: "forwards" });
}

const MOTIONS = {
  gain: flyOff,
  harm(motion, duration) {
    flyOff(motion, duration);
    animatePiece(pieceCalled(motion.dataset.on), { translate: ["0", "-4px", "4px", "-3px", "0"] }, { duration: duration / 2 });
  },
  appear(motion, duration) {
    animatePiece(pieceCalled(motion.dataset.on), { opacity: [0, 1] }, { duration: duration * 0.7 });
  },
  dice(motion, duration) {
    const tray = place(motion.cloneNode(true), pointFor(motion.dataset.on));
    for (const [number, die] of [...tray.children].entries()) {
      const frames = { transform: [`translate(-70px, -60px) rotate(${-280 - 60 * number}deg) scale(0.5)`, "none"] };
      die.animate(frames, { duration: duration * 0.45, easing: "ease-out" });
    }
  },
  walk(motion, duration) {
    const steps = stepsOf(motion);
    if (steps.length > 1) animatePiece(pieceCalled(motion.dataset.on), { translate: steps }, { duration: duration * 0.85, fill: "forwards" });
  },
};

function animatePiece(piece, frames, timing) {
  const animation = piece?.animate(frames, timing);
  if (animation) onBoard.push(animation);
  return animation;
}

// The board already shows where a piece ended, so each step is an offset from there, in the map's own units.
function stepsOf(walk) {
  const piece = pieceCalled(walk.dataset.on);
  if (!piece) return [];
  for (const animation of piece.getAnimations()) animation.cancel();
  const end = middleOf(piece);
  const map = piece.ownerSVGElement;
  const scale = map ? Math.min(...["width", "height"].map((side) => map.getBoundingClientRect()[side] / map.viewBox.baseVal[side])) : 1;
  const places = JSON.parse(walk.dataset.path).map(pieceCalled).filter(Boolean).map(middleOf);
  return places.map(({ x, y }) => `${(x - end.x) / scale}px ${(y - end.y) / scale}px`);
}

// The board shows how things ended. A piece that is yet to come stays unseen, and one that is yet to walk waits at its start.
function holdBack(playing) {
  const inPlay = (kind) => (playing ? motionsIn(playing, kind).map((motion) => motion.dataset.on) : []);
  for (const { dataset } of stillness.matches ? [] : waiting.flatMap((beat) => motionsIn(beat, "appear"))) {
    if (!inPlay("appear").includes(dataset.on)) animatePiece(pieceCalled(dataset.on), { opacity: [0, 0] }, { fill: "forwards" });
  }
  const held = new Set(inPlay("walk"));
  for (const walk of stillness.matches ? [] : waiting.flatMap((beat) => motionsIn(beat, "walk"))) {
    if (held.has(walk.dataset.on)) continue;
    held.add(walk.dataset.on);
    const [start] = stepsOf(walk);
    if (start) animatePiece(pieceCalled(walk.dataset.on), { translate: [start, start] }, { fill: "forwards" });
  }
}

function clearStage() {
  byId("playback").replaceChildren();
  for (const animation of onBoard) animation.cancel();
  onBoard = [];
}

function stop() {
  clearTimeout(timer);
  clearStage();
  waiting = [];
  timer = null;
  root.classList.remove("is-playing");
  document.dispatchEvent(new Event("questlog:played"));
}

function playWhatIsNew() {
  const { at, game } = byId("table").dataset;
  const fresh = beats().filter((beat) => Number(beat.dataset.at) > playedTo);
  if (Number(at) < playedTo) stop();
  playedTo = Number(at);
  if (byId("beats")) remember(game, at);
  if (!stillness.matches && !document.hidden && !document.querySelector(":popover-open")) play(fresh);
}

function remember(game, at) {
  try {
    const before = sessionStorage.getItem(`questlog-played-${game}`);
    if (at !== undefined) sessionStorage.setItem(`questlog-played-${game}`, at);
    return before;
  } catch {
    return null;
  }
}

for (const tap of ["pointerdown", "keydown"]) document.addEventListener(tap, () => timer !== null && stop(), true);
document.addEventListener("click", ({ target }) => {
  if (!target.closest("#replay")) return;
  stop();
  play(beats());
});
document.addEventListener("questlog:play", ({ detail }) => {
  stop();
  if (detail.within && !stillness.matches) play(beats(), detail.within);
});
if (byId("table")) {
  document.addEventListener("htmx:beforeSwap", () => {
    for (const piece of document.querySelectorAll("#board [data-piece]:not(svg *)")) {
      if (piece.offsetWidth) lastSeen.set(piece.dataset.piece, middleOf(piece));
    }
  });
  document.addEventListener("htmx:afterSettle", () => requestAnimationFrame(playWhatIsNew));
  playedTo = Number(remember(byId("table").dataset.game) ?? -1);
  addEventListener("load", () => requestAnimationFrame(playWhatIsNew));
}
