// What the keys, the mouse and the fingers are doing. A game's pilot says what that means.
import { element } from "../playback/dom.js";

const [TAP_MILLISECONDS, TAP_PIXELS] = [250, 10];

/**
 * @param {HTMLElement} surface
 * @param {() => boolean} listening
 * @param {AbortSignal} signal
 * @returns {import("../playback/types.js").Controls & {endFrame: () => void, release: () => void, standIn: (button: HTMLElement, code: string) => void}}
 */
export function watchControls(surface, listening, signal) {
  const controls = { keys: new Set(), taps: /** @type {string[]} */ ([]), pointers: new Map(), looked: 0, raised: 0,
    spot: /** @type {[number, number] | null} */ (null) };
  const ring = element("i", { className: "thumb", hidden: true });
  surface.after(ring);

  addEventListener("keydown", (event) => {
    if (!listening() || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.code.startsWith("Arrow") || (event.code === "Space" && event.target === document.body)) event.preventDefault();
    if (!event.repeat) controls.taps.push(event.code);
    controls.keys.add(event.code);
    controls.spot = null;
  }, { signal });
  addEventListener("keyup", (event) => controls.keys.delete(event.code), { signal });

  surface.addEventListener("pointerdown", ({ pointerId, pointerType, offsetX: x, offsetY: y, timeStamp: since }) => {
    if (!listening() || document.pointerLockElement) return;
    const touch = pointerType !== "mouse";
    surface.setPointerCapture(pointerId);
    controls.spot = [x, y];
    controls.taps.push("Press");
    controls.pointers.set(pointerId, { x, y, startX: x, startY: y, dragged: 0, raised: 0, since, touch, left: x < surface.clientWidth / 2 });
    if (touch && ring.hidden) Object.assign(Object.assign(ring, { hidden: false }).style, { left: `${x}px`, top: `${y}px` });
  }, { signal });
  surface.addEventListener("pointermove", ({ pointerId, offsetX: x, offsetY: y, movementX, movementY }) => {
    const pointer = controls.pointers.get(pointerId);
    controls.spot = listening() ? [x, y] : null;
    if (document.pointerLockElement) [controls.looked, controls.raised] = [controls.looked + movementX, controls.raised - movementY];
    else if (pointer) Object.assign(pointer, { x, y, dragged: pointer.dragged + x - pointer.x, raised: pointer.raised + pointer.y - y });
  }, { signal });
  for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(name, ({ pointerId, timeStamp }) => {
      const { touch, since, x, y, startX, startY } = controls.pointers.get(pointerId) ?? {};
      if (touch && timeStamp - since < TAP_MILLISECONDS && Math.hypot(x - startX, y - startY) < TAP_PIXELS) controls.taps.push("Tap");
      controls.pointers.delete(pointerId);
      ring.hidden ||= controls.pointers.size === 0;
    }, { signal });
  }

  return Object.assign(controls, {
    /**
     * Makes a button act as the key of this code, for as long as it is held.
     * @param {HTMLElement} button
     * @param {string} code
     */
    standIn(button, code) {
      button.addEventListener("pointerdown", (event) => {
        event.preventDefault();
        if (!listening()) return;
        controls.taps.push(code);
        controls.keys.add(code);
      }, { signal });
      for (const name of ["pointerup", "pointercancel", "pointerleave"]) button.addEventListener(name, () => controls.keys.delete(code), { signal });
      button.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
    },
    endFrame() {
      controls.taps.length = controls.looked = controls.raised = 0;
      for (const pointer of controls.pointers.values()) pointer.dragged = pointer.raised = 0;
    },
    release() {
      controls.keys.clear();
      controls.spot = null;
      controls.pointers.clear();
      ring.hidden = true;
    },
  });
}
