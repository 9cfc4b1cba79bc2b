// The table of hockey from above, in metres. A bot has an arm, whose lengths are those of bots/hockey/player.c.
import { createBoard, drawLine, drawRound, inscribe } from "../../playback/board.js";
import { vectorOf } from "../../playback/fields.js";
import { radiansOf } from "../../playback/maths.js";
import { SEAT_COLOURS } from "../../playback/score.js";

/** @typedef {import("../../playback/types.js").Struct} Struct */

const SHOULDER_GAP = 0.15;

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Struct} rules
 */
function drawTable(pen, { width, length, goal }) {
  pen.fillStyle = "#56626f";
  pen.fillRect(-0.025, -0.025, width + 0.05, length + 0.05);
  pen.fillStyle = "#f4f8fb";
  pen.fillRect(0, 0, width, length);
  drawLine(pen, [[0, length / 2], [width, length / 2]], "#c5cad0", 0.008);
  drawRound(pen, [width / 2, length / 2, width / 7], "#c5cad0", 0.008);
  [length, 0].forEach((end, seat) => {
    const [half, y] = [Math.min(goal, width) / 2, end + (seat ? -0.0125 : 0.0125)];
    drawRound(pen, [width / 2, end, half], `${SEAT_COLOURS[seat]}44`, 0.008, seat ? [0.25, 0.75] : [0.75, 1.25]);
    drawLine(pen, [[width / 2 - half, y], [width / 2 + half, y]], SEAT_COLOURS[seat], 0.025);
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Struct} rules
 * @param {Struct} state
 * @param {number} seat
 * @param {number[]} paddle
 */
function drawArm(pen, rules, state, seat, paddle) {
  const points = [[rules.width / 2, seat ? -SHOULDER_GAP : rules.length + SHOULDER_GAP]];
  let heading = seat * 180;
  for (const joint of ["shoulder", "elbow"]) {
    heading += state[`seat${seat}.${joint}`];
    const [x, y] = points[points.length - 1];
    points.push([x + 0.47 * rules.reach * Math.cos(radiansOf(heading)), y + 0.47 * rules.reach * Math.sin(radiansOf(heading))]);
  }
  pen.lineCap = "round";
  drawLine(pen, [...points, paddle], `${SEAT_COLOURS[seat]}55`, 0.05);
  for (const [x, y] of points) drawRound(pen, [x, y, 0.014], SEAT_COLOURS[seat]);
}

/** @type {import("../../playback/types.js").Game["createView"]} */
export function createTableView(canvas, { rules }, name) {
  const { pen, placeAt, frame } = createBoard(canvas, [rules.width, rules.length], [0.06, 0.2]);
  return {
    placeAt,
    draw: ({ state, seat: playing }) => frame(Boolean(playing), () => {
      drawTable(pen, rules);
      ["paddle", "opponent"].forEach((side, seat) => {
        const [paddle, primitive] = [vectorOf(state, side), state[`seat${seat}.primitive`]];
        const row = (/** @type {number} */ share) => rules.length * (0.5 + (seat ? -share : share));
        inscribe(pen, String(seat ? state.opponent_points : state.points), [rules.width / 2, row(0.16)], 0.2);
        if (primitive && name === "mind") inscribe(pen, primitive, [rules.width / 2, row(0.25)], 0.07);
        if (primitive && state.ticks > 0) drawArm(pen, rules, state, seat, paddle);
        drawRound(pen, [...paddle, rules.paddle_radius], SEAT_COLOURS[seat]);
        drawRound(pen, [...paddle, 0.5 * rules.paddle_radius], "#ffffff66");
      });
      const puck = vectorOf(state, "puck");
      pen.lineCap = "round";
      drawLine(pen, [puck, [puck[0] - 0.015 * state["puck_velocity.x"], puck[1] - 0.015 * state["puck_velocity.y"]]], "#1c232b22", 2 * rules.puck_radius);
      drawRound(pen, [...puck, rules.puck_radius], "#1c232b");
    }),
  };
}
