// Lets a map be moved and zoomed, and keeps the active piece and the offered spots in view.

const COMFORTABLE_CELL = 44;
const SMALLEST = 0.8;
const LARGEST = 6;
const TOOLS = 34;
const MARGIN = 8;
const DRAGGED = 8;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const maps = new WeakMap();
const resizes = new ResizeObserver((changes) => changes.forEach(({ target }) => follow(target, true)));

function attach(view) {
  const pan = view.querySelector(".map-pan");
  const panzoom = Panzoom(pan, {
    canvas: true,
    minScale: SMALLEST,
    maxScale: LARGEST,
    step: 0.5,
    excludeClass: "map-tools",
    overflow: "clip",
    handleStartEvent() {},
    // An animation outlasts a change of the page in place, which would wipe a style attribute.
    setTransform(element, { x, y, scale }, { animate } = {}) {
      const timing = { duration: animate && !stillness.matches ? 250 : 0, easing: "ease-out", fill: "forwards" };
      element.animate({ transform: `scale(${scale}) translate(${x}px, ${y}px)` }, timing);
    },
  });
  maps.set(view, { pan, panzoom, shown: null });
  view.addEventListener("wheel", (event) => event.target.closest("[popover]") || panzoom.zoomWithWheel(event));
  ignoreClickAfterDrag(view);
  // Panzoom centres a map a moment after it is attached, so the first look must come after that.
  setTimeout(() => resizes.observe(view));
}

function ignoreClickAfterDrag(view) {
  let from = null;
  view.addEventListener("pointerdown", (event) => {
    from = event;
    if (event.target.closest("[popover]")) event.stopPropagation();
  }, true);
  view.addEventListener("click", (event) => {
    if (!from || !event.detail || Math.hypot(event.clientX - from.clientX, event.clientY - from.clientY) < DRAGGED) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
}

// In the map's unzoomed pixels, from its middle.
function boxAround(elements, pan) {
  const whole = pan.getBoundingClientRect();
  const scale = whole.width / pan.offsetWidth;
  const boxes = elements.map((element) => element.getBoundingClientRect());
  const reach = (low, high, size) => {
    const from = (edge) => (edge - whole[low] - whole[size] / 2) / scale;
    return [from(Math.min(...boxes.map((box) => box[low]))), from(Math.max(...boxes.map((box) => box[high])))];
  };
  return [reach("left", "right", "width"), reach("top", "bottom", "height")];
}

// The player's own view stands until there is something else to show.
function follow(view, resized = false) {
  const state = maps.get(view);
  const map = view.querySelector(".map");
  if (!state || !view.offsetWidth || !view.offsetHeight) return;
  const wanted = [...map.querySelectorAll(map.querySelector(".is-point") ? ".is-point" : ".spot.is-offered, .is-active")].filter((element) => element.getBoundingClientRect().width);
  const shown = wanted.map((element) => element.value || element.ariaLabel + ["transform", "x", "y"].map((name) => element.getAttribute(name))).join();
  if (shown === state.shown && !resized) return;
  const isFirst = state.shown === null;
  state.shown = shown;
  const frame = [view.offsetWidth, view.offsetHeight];
  const { width, height } = map.viewBox.baseVal;
  const unit = Math.min(frame[0] / width, frame[1] / height);
  const content = [width * unit, height * unit];
  const box = wanted.length ? boxAround(wanted, state.pan) : content.map((size) => [-size / 2, size / 2]);
  const room = [[MARGIN - frame[0] / 2, frame[0] / 2 - TOOLS], [MARGIN - frame[1] / 2, frame[1] / 2 - MARGIN]];
  const fits = Math.min(...box.map(([low, high], axis) => (room[axis][1] - room[axis][0]) / (high - low)));
  const scale = Math.max(SMALLEST, Math.min(fits, Math.max(1, COMFORTABLE_CELL / (view.dataset.cell * unit))));
  const pawn = wanted.find((element) => element.matches(".pawn"));
  const pawnBox = pawn ? boxAround([pawn], state.pan) : box;
  const [x, y] = box.map(([low, high], axis) => {
    const spare = Math.max(0, content[axis] / 2 - frame[axis] / 2 / scale);
    const centred = clamp(-(low + high) / 2, -spare, spare);
    const showing = (shift, [from, to]) => clamp(shift, room[axis][0] / scale - from, room[axis][1] / scale - to);
    return showing(showing(centred, [low, high]), pawnBox[axis]);
  });
  placeTools(view, state.pan, scale, [x, y]);
  const options = { animate: !isFirst && !resized };
  state.panzoom.zoom(scale, options);
  state.panzoom.pan(x, y, options);
}

// The zoom buttons go to the lower corner where they would hide a pawn in the upper one, and none there.
function placeTools(view, pan, scale, shift) {
  const tools = view.querySelector(".map-tools");
  const depth = tools.offsetTop + tools.offsetHeight;
  const [right, bottom] = [view.offsetWidth / 2, view.offsetHeight / 2];
  const pawns = [...view.querySelectorAll(".pawn")].map((pawn) => boxAround([pawn], pan).map((edges, axis) => edges.map((edge) => (edge + shift[axis]) * scale)));
  const hidesPawn = (top) => pawns.some(([across, down]) => across[1] > right - TOOLS + 1 && across[0] < right && down[1] > top && down[0] < top + depth);
  const drop = hidesPawn(-bottom) && !hidesPawn(bottom - depth) ? view.offsetHeight - depth - tools.offsetTop : 0;
  tools.animate({ transform: `translateY(${drop}px)` }, { fill: "forwards" });
}

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

function followAll() {
  for (const view of document.querySelectorAll(".map-view")) {
    if (maps.get(view)?.pan !== view.querySelector(".map-pan")) attach(view);
    follow(view);
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-find]")) follow(target.closest(".map-view"), true);
  const button = target.closest("[data-zoom]");
  const panzoom = button && maps.get(button.closest(".map-view")).panzoom;
  panzoom?.zoom(panzoom.getScale() * button.dataset.zoom, { animate: true });
  if (panzoom && panzoom.getScale() <= 1) panzoom.pan(0, 0, { animate: true });
});

new MutationObserver(followAll).observe(document.querySelector("main"), { subtree: true, childList: true, attributeFilter: ["value", "transform", "class"] });
document.addEventListener("change", followAll);
followAll();
