// Readying a canvas to be drawn on.

/**
 * Every view covers its whole canvas, so nothing need show through.
 * @param {HTMLCanvasElement} canvas
 */
export function penOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
}

/**
 * Gives a canvas so many pixels to a CSS pixel. To set its size is to clear it, so that waits for a change.
 * @param {HTMLCanvasElement} canvas
 * @param {number} density
 */
export function fitCanvas(canvas, density) {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((size) => Math.max(Math.round(size * density), 1));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  return [width, height];
}
