// The way that keys, a mouse or a finger say to go, for any game.
import { rounded } from "./maths.js";

/** @typedef {import("./types.js").Controls} Controls */

export const [UP, DOWN] = [["KeyW", "ArrowUp"], ["KeyS", "ArrowDown"]];
export const [LEFT, RIGHT] = [["KeyA", "ArrowLeft"], ["KeyD", "ArrowRight"]];
const STICK_PIXELS = 50;

/**
 * 1, -1 or 0. A key that went down and up within one frame still counts.
 * @param {Controls} controls
 * @param {string[]} more
 * @param {string[]} less
 */
export function axisOf({ keys, taps }, more, less) {
  const any = (/** @type {string[]} */ codes) => Number(codes.some((code) => keys.has(code) || taps.includes(code)));
  return any(more) - any(less);
}

/**
 * The way that the arrow keys say, or W, A, S and D.
 * @param {Controls} controls
 */
export function arrowsOf(controls) {
  return [axisOf(controls, RIGHT, LEFT), axisOf(controls, DOWN, UP)];
}

/**
 * A finger that is slid from where it came down.
 * @param {import("./types.js").Pointer} pointer
 */
export function stickOf({ x, y, startX, startY }) {
  const length = Math.hypot(x - startX, y - startY);
  return [x - startX, y - startY].map((part) => (length < 6 ? 0 : part / Math.max(length, STICK_PIXELS)));
}

/**
 * The way that a finger is slid, or from the player to the mouse.
 * @param {import("./types.js").Pointer} pointer
 * @param {import("./types.js").View} view
 */
export function pointedWay(pointer, view) {
  return pointer.touch ? stickOf(pointer) : view.towards?.(pointer.x, pointer.y) ?? [0, 0];
}

/**
 * A move of at most full speed.
 * @param {number} x
 * @param {number} y
 */
export function moveOf(x, y) {
  const length = Math.max(Math.hypot(x, y), 1);
  return { "move.x": rounded(x / length, 3), "move.y": rounded(y / length, 3) };
}

/** @param {boolean} touch */
export function walkingHelp(touch) {
  return touch ? "Slide a finger the way that you want to walk."
    : "Walk with the arrow keys or W, A, S and D, or hold the mouse where you want to go. Esc pauses.";
}
