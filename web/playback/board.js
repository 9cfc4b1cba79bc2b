// A flat board that fills the canvas, for any game. The pen draws in the game's own units.
import { fitCanvas, penOf } from "./canvas.js";
import { clamp } from "./maths.js";

export const TURN = 2 * Math.PI;
export const OUTSIDE = "#1c232b";

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[]} circle Its x, y and radius.
 * @param {string} colour
 * @param {number} width Of its outline; 0 fills it.
 * @param {number[]} turns Where an arc starts and ends, clockwise from the top.
 */
export function drawRound(pen, [x, y, radius], colour, width = 0, [from, to] = [0, 1]) {
  Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: width });
  pen.beginPath();
  pen.arc(x, y, radius, (from - 0.25) * TURN, (to - 0.25) * TURN);
  if (width > 0) pen.stroke();
  else pen.fill();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {number[][]} points
 * @param {string} colour
 * @param {number} width
 */
export function drawLine(pen, points, colour, width) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineJoin: "round" });
  pen.beginPath();
  for (const [x, y] of points) pen.lineTo(x, y);
  pen.stroke();
}

/**
 * Faint letters, as if painted on the board.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number[]} middle
 * @param {number} size
 */
export function inscribe(pen, text, [x, y], size) {
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 20, size / 20);
  Object.assign(pen, { font: "700 20px system-ui, sans-serif", textAlign: "center", textBaseline: "middle", fillStyle: "#56626f66" });
  pen.fillText(text, 0, 0);
  pen.restore();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number[]} size
 * @param {number[]} margin Around it, across and down.
 */
export function createBoard(canvas, [wide, tall], [across, down]) {
  const pen = penOf(canvas);
  let [scale, left, top] = [1, 0, 0];
  return {
    pen,
    /** @type {(x: number, y: number) => [number, number]} */
    placeAt: (x, y) => [(x - left) / scale, (y - top) / scale],
    /**
     * Clears it, and lets `draw` fill it.
     * @param {boolean} playing Leaves room at the top for the score.
     * @param {(pixel: number) => void} draw Gets the size of a CSS pixel, in the game's units.
     * @param {{on: number[], least: number}} focus Where a board is looked at, if it would fit only with
     *   fewer pixels to a unit than the least.
     */
    frame(playing, draw, { on, least } = { on: [0, 0], least: 0 }) {
      const density = Math.min(devicePixelRatio, 2);
      const [width, height, above] = [canvas.clientWidth, canvas.clientHeight, playing ? 44 : 0];
      fitCanvas(canvas, density);
      scale = Math.max(Math.min(width / (wide + 2 * across), (height - above) / (tall + 2 * down)), least);
      [left, top] = [[width, wide, across], [height - above, tall, down]].map(([room, span, margin], axis) => {
        const play = Math.max(span / 2 + margin - room / scale / 2, 0);
        return axis * above + room / 2 - scale * clamp(on[axis], span / 2 - play, span / 2 + play);
      });
      pen.fillStyle = OUTSIDE;
      pen.fillRect(0, 0, canvas.width, canvas.height);
      pen.save();
      pen.setTransform(scale * density, 0, 0, scale * density, left * density, top * density);
      draw(1 / scale);
      pen.restore();
    },
  };
}
