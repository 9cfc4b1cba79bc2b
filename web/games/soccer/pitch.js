// The pitch of soccer from above, in cells. The first seat is blue, and attacks to the right.
import { createBoard, drawLine, drawRound, inscribe } from "../../playback/board.js";
import { SEAT_COLOURS } from "../../playback/score.js";

/** @typedef {import("../../playback/types.js").Struct} Struct */

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Struct} rules
 */
function drawTurf(pen, { width, height, goal }) {
  pen.fillStyle = "#b9d3b4";
  pen.fillRect(0, 0, width, height);
  pen.fillStyle = "#e3f0df";
  pen.fillRect(1, 1, width - 2, height - 2);
  [0, width - 1].forEach((x, seat) => {
    pen.fillStyle = `${SEAT_COLOURS[seat]}55`;
    pen.fillRect(x, Math.floor((height - goal) / 2), 1, goal);
  });
  for (let x = 1; x < width; x++) drawLine(pen, [[x, 0], [x, height]], "#1c232b14", 0.03);
  for (let y = 1; y < height; y++) drawLine(pen, [[0, y], [width, y]], "#1c232b14", 0.03);
  drawLine(pen, [[width / 2, 1], [width / 2, height - 1]], "#ffffff", 0.1);
  drawRound(pen, [width / 2, height / 2, Math.min(width, height) / 6], "#ffffff", 0.1);
}

/**
 * In the air it is larger, and lies above its shadow. The line is the way that it has yet to go.
 * @param {CanvasRenderingContext2D} pen
 * @param {Struct} state
 */
function drawBall(pen, state) {
  const [x, y, lift] = [state["ball.x"] + 0.5, state["ball.y"] + 0.5, state["ball.flight"] > 0 ? 0.3 : 0];
  drawLine(pen, [[x, y], [x + 0.8 * state["ball.dx"], y + 0.8 * state["ball.dy"]]], "#1c232b66", 0.08);
  drawRound(pen, [x, y, 0.24], "#1c232b44");
  drawRound(pen, [x, y - lift, 0.27 + lift / 4], "#1c232b");
  drawRound(pen, [x, y - lift, 0.2 + lift / 4], "#ffffff");
}

/** @type {import("../../playback/types.js").Game["createView"]} */
export function createPitchView(canvas, { rules }) {
  const { pen, placeAt, frame } = createBoard(canvas, [rules.width, rules.height], [0.3, 0.3]);
  return {
    placeAt,
    draw: ({ state, seat: playing }) => frame(Boolean(playing), () => {
      drawTurf(pen, rules);
      ["", "opponent_"].forEach((side, seat) => {
        const middle = [rules.width * (0.25 + 0.5 * seat), rules.height / 2];
        inscribe(pen, String(state[`${side}goals`]), middle, Math.min(rules.width, rules.height) / 4);
        pen.fillStyle = SEAT_COLOURS[seat];
        pen.fillRect(state[`${side}goalie.x`] + 0.12, state[`${side}goalie.y`] + 0.12, 0.76, 0.76);
        (seat ? state.opponents : state.team).forEach((/** @type {Struct} */ { x, y }, /** @type {number} */ i) => {
          drawRound(pen, [x + 0.5, y + 0.5, 0.42], SEAT_COLOURS[seat]);
          if (i === state[`${side}mover`] && rules.players > 1) drawRound(pen, [x + 0.5, y + 0.5, 0.48], "#1c232b", 0.1);
        });
      });
      if (!playing) inscribe(pen, `Turn ${state.turn}`, [rules.width / 2, 0.5], 0.6);
      drawBall(pen, state);
    }),
  };
}
