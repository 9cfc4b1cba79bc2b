// Dragging, pinching, scrolling and clicking on the map, and the keys that do the same.

const CLICK_PIXELS = 6;
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {HTMLElement} surface
 * @param {object} map
 * @param {(pixels: number[], other: boolean) => void} map.drag The `other` is with Shift, the right button or two fingers.
 * @param {(factor: number, pixel?: number[]) => void} map.zoom
 * @param {(pixel: number[]) => void} map.click
 */
export function watchGestures(surface, { drag, zoom, click }) {
  /** @type {Map<number, number[]>} */
  const down = new Map();
  let travelled = 0;
  const pixelOf = (/** @type {MouseEvent} */ { clientX, clientY }) => {
    const { left, top } = surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };

  surface.addEventListener("pointerdown", (event) => {
    surface.setPointerCapture(event.pointerId);
    travelled = down.size > 0 || event.button !== 0 ? Infinity : 0;
    down.set(event.pointerId, pixelOf(event));
  });
  surface.addEventListener("pointermove", (event) => {
    const [before, now] = [down.get(event.pointerId), pixelOf(event)];
    if (!before) return;
    const moved = [now[0] - before[0], now[1] - before[1]];
    const other = [...down].find(([id]) => id !== event.pointerId)?.[1];
    down.set(event.pointerId, now);
    travelled += Math.hypot(...moved);
    if (other) zoom(Math.hypot(now[0] - other[0], now[1] - other[1]) / (Math.hypot(before[0] - other[0], before[1] - other[1]) || 1), other);
    if (travelled > CLICK_PIXELS) drag(moved.map((part) => part / down.size), Boolean(other) || event.shiftKey || event.buttons > 1);
  });
  surface.addEventListener("pointerup", (event) => down.delete(event.pointerId) && travelled <= CLICK_PIXELS && click(pixelOf(event)));
  surface.addEventListener("pointercancel", (event) => down.delete(event.pointerId));
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
  surface.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoom(Math.exp(-event.deltaY / (event.deltaMode ? 15 : 500)), pixelOf(event));
  }, { passive: false });
  surface.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) drag(ARROWS[event.key].map((part) => 12 * part), event.shiftKey);
    else if ("+=-".includes(event.key)) zoom(event.key === "-" ? 1 / 1.4 : 1.4);
    else if (event.key === "Enter") click([surface.clientWidth / 2, surface.clientHeight / 2]);
    else return;
    event.preventDefault();
  });
}
