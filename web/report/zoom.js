// Lets each map be zoomed and panned: by its buttons, the keys, a drag, a pinch, or Ctrl and the wheel.

const [MOST_ZOOM, MOST_FRAMED] = [64, 8];
const ARROWS = new Map([["ArrowLeft", [1, 0]], ["ArrowRight", [-1, 0]], ["ArrowUp", [0, 1]], ["ArrowDown", [0, -1]]]);

/** @typedef {{x: number, y: number}} Point On the screen. */

class Zoom {
  /** @param {SVGSVGElement} map */
  constructor(map) {
    const { x, y, width, height } = map.viewBox.baseVal;
    this.map = map;
    this.whole = { x, y, width, height };
    this.factor = 1;
  }

  get middle() {
    const box = this.map.getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  /**
   * Zooms so many times further, and brings what was at one point to another.
   * @param {number} times
   * @param {Point} from
   * @param {Point} to
   */
  move(times, from, to = from) {
    const { map } = this;
    const view = map.viewBox.baseVal;
    const inMap = (/** @type {Point} */ point) => new DOMPoint(point.x, point.y).matrixTransform(map.getScreenCTM()?.inverse());
    const [held, put] = [inMap(from), inMap(to)];
    const factor = Math.min(Math.max(this.factor * times, 1), MOST_ZOOM);
    const shrink = this.factor / factor;
    this.set(factor, held.x - (put.x - view.x) * shrink, held.y - (put.y - view.y) * shrink);
  }

  /**
   * Shows a box of the drawing in the middle, with a little room round it.
   * @param {number[]} box Its two corners.
   */
  frame([left, top, right, bottom]) {
    const { width, height } = this.whole;
    this.map.classList.add("zoomed");
    const room = this.map.getBoundingClientRect();
    const shownWidth = Math.max(width, (height * room.width) / room.height);
    const factor = Math.min(Math.max(0.85 * Math.min(shownWidth / (right - left), height / (bottom - top)), 1), MOST_FRAMED);
    this.set(factor, (left + right - width / factor) / 2, (top + bottom - height / factor) / 2);
  }

  /**
   * @param {number} factor
   * @param {number} left
   * @param {number} top
   */
  set(factor, left, top) {
    const { whole, map } = this;
    const [width, height] = [whole.width / factor, whole.height / factor];
    const x = Math.min(Math.max(left, whole.x), whole.x + whole.width - width);
    const y = Math.min(Math.max(top, whole.y), whole.y + whole.height - height);
    this.factor = factor;
    map.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    map.classList.toggle("zoomed", factor > 1);
    // The units of plans are pixels, and a tall sheet is drawn smaller once it has to fit the window.
    const growth = map.classList.contains("plans") && factor > 1 ? Math.max(map.getScreenCTM()?.a ?? 1, 1) : factor;
    map.style.setProperty("--unzoom", String(1 / growth));
  }
}

/**
 * One finger on a whole map scrolls the page, and the browser then cancels its pointer.
 * @param {Zoom} zoom
 */
function followPointers(zoom) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  const { map } = zoom;
  map.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    map.setPointerCapture(event.pointerId);
  });
  map.addEventListener("pointermove", (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    const now = { x: event.clientX, y: event.clientY };
    const other = [...pointers.values()].find((point) => point !== before);
    pointers.set(event.pointerId, now);
    if (!other) {
      zoom.move(1, before, now);
      return;
    }
    const reach = (/** @type {Point} */ point) => Math.max(Math.hypot(point.x - other.x, point.y - other.y), 1);
    zoom.move(reach(now) / reach(before), other);
  });
  map.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  map.addEventListener("dblclick", (event) => zoom.move(2, { x: event.clientX, y: event.clientY }));
  // The wheel alone scrolls the page. A pinch on a touchpad comes as the wheel with Ctrl.
  map.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom.move(1.02 ** -Math.min(Math.max(event.deltaY, -20), 20), { x: event.clientX, y: event.clientY });
  }, { passive: false });
}

/** @param {Zoom} zoom */
function makeButtons(zoom) {
  const bar = document.createElement("div");
  bar.className = "zoom";
  for (const [i, box] of (zoom.map.dataset.storeys?.split(",") ?? []).entries()) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: `${i + 1}`, ariaLabel: `Zoom to storey ${i + 1}` });
    button.addEventListener("click", () => zoom.frame(box.split(" ").map(Number)));
    bar.append(i === 0 ? "Storey" : "", button);
  }
  for (const [sign, label, times] of /** @type {const} */ ([["+", "Zoom in", 2], ["\u2212", "Zoom out", 0.5], ["All", "Show the whole map", 0]])) {
    const button = Object.assign(document.createElement("button"), { type: "button", textContent: sign, ariaLabel: label });
    button.title = `${label}. Drag or use the arrow keys to pan; Ctrl and the wheel zoom too.`;
    button.addEventListener("click", () => zoom.move(times, zoom.middle));
    bar.append(button);
  }
  bar.addEventListener("keydown", (event) => {
    const way = ARROWS.get(event.key);
    if (!way || zoom.factor === 1) return;
    event.preventDefault();
    const from = zoom.middle;
    zoom.move(1, from, { x: from.x + 60 * way[0], y: from.y + 60 * way[1] });
  });
  return bar;
}

for (const map of /** @type {NodeListOf<SVGSVGElement>} */ (document.querySelectorAll("svg.map"))) {
  const zoom = new Zoom(map);
  followPointers(zoom);
  map.addEventListener("frame", (event) => zoom.frame(/** @type {CustomEvent<number[]>} */ (event).detail));
  map.before(makeButtons(zoom));
}
