// A maze from above, in cells. The sizes are those of games/marble/maze.h.
import { createBoard, drawLine, drawRound } from "../../playback/board.js";
import { vectorOf } from "../../playback/fields.js";

const [BALL_RADIUS, HOLE_RADIUS, FINISH_RADIUS, WALL_WIDTH] = [0.32, 0.38, 0.4, 0.08];

/**
 * From each word of maze text to the numbers of its lines.
 * @param {string} text
 */
export function readMaze(text) {
  /** @type {Record<string, number[][]>} */
  const maze = { size: [], finish: [], wall: [], hole: [] };
  for (const line of text.split("\n")) {
    const [word, ...numbers] = line.split("#")[0].trim().split(/\s+/);
    if (Object.hasOwn(maze, word)) maze[word].push(numbers.map(Number));
  }
  return maze;
}

/** @type {import("../../playback/types.js").Game["createView"]} */
export function createMazeView(canvas, { level, rules }) {
  const { size: [[width, height]], finish: [finish], wall: walls, hole: holes } = readMaze(level);
  const { pen, placeAt, frame } = createBoard(canvas, [width, height], [0.3, 0.3]);
  return {
    placeAt,
    draw: ({ state, seat, past }) => frame(Boolean(seat), () => {
      const [ball, tilt] = ["ball", "tilt"].map((name) => vectorOf(state, name));
      const slope = tilt.map((part) => part / rules.tilt);
      pen.fillStyle = "#ecd9b0";
      pen.fillRect(0, 0, width, height);
      pen.lineCap = "round";
      for (const [x, y, radius = HOLE_RADIUS] of holes) drawRound(pen, [x, y, radius], "#2b2118");
      drawRound(pen, [...finish, FINISH_RADIUS], "#00795a", 0.1);
      if (past) {
        const stride = Math.ceil(past.states.length / 3000);
        drawLine(pen, past.states.filter((_, i) => i < past.count && i % stride === 0).map((each) => vectorOf(each, "ball")), "#1769aa77", 0.04);
      }
      // Shadows fall downhill.
      for (const [shift, colour] of /** @type {[number, string][]} */ ([[0.15, "#00000022"], [0, "#7a5230"]])) {
        for (const [x, y, u, v] of [...walls, [0, 0, width, 0], [width, 0, width, height], [0, height, width, height], [0, 0, 0, height]]) {
          drawLine(pen, [[x + shift * slope[0], y + shift * slope[1]], [u + shift * slope[0], v + shift * slope[1]]], colour, WALL_WIDTH);
        }
      }
      const radius = BALL_RADIUS / (1 + 1.5 * state.depth);
      if (state.depth === 0) drawLine(pen, [ball, ball.map((part, i) => part + 2 * slope[i])], "#c4510acc", 0.07);
      drawRound(pen, [...ball, radius], "#1769aa");
      drawRound(pen, [ball[0] - 0.3 * radius, ball[1] - 0.3 * radius, 0.3 * radius], "#ffffff88");
    }),
  };
}
