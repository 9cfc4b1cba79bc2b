// The field of towers from above. The pen draws in metres; the sizes are those of games/towers/match.h.
import { OUTSIDE, createBoard, drawRound } from "../../playback/board.js";
import { vectorOf } from "../../playback/fields.js";
import { radiansOf } from "../../playback/maths.js";

/** @typedef {import("../../playback/types.js").Struct} Struct */

const COLOURS = { floor: "#f7f4ec", line: "#56626f", lit: "#00795a", player: "#1769aa", robot: "#c4510a" };
const [REACH, PLAYER_RADIUS, ROBOT_RADIUS, WARM_UP] = [0.8, 0.2, 0.35, 2];

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Struct} tower
 * @param {number} lights
 * @param {number} coming The share of its next light that is pressed, or -1.
 */
function drawTower(pen, tower, lights, coming) {
  const [x, y, taken] = [tower["position.x"], tower["position.y"], tower.lit === lights];
  drawRound(pen, [x, y, REACH], taken ? `${COLOURS.lit}22` : coming >= 0 ? "#f0c41955" : "#56626f18");
  drawRound(pen, [x, y, taken ? 0.12 : 0.075], tower.fallen ? COLOURS.robot : taken ? COLOURS.lit : COLOURS.line);
  for (let i = 0; i < lights; i++) {
    const [from, length] = [(i + 0.08) / lights, 0.84 / lights];
    drawRound(pen, [x, y, 0.2], i < tower.lit ? COLOURS.lit : "#c5cad0", 0.08, [from, from + length]);
    if (i === tower.lit && coming > 0) drawRound(pen, [x, y, 0.2], "#d99a00", 0.08, [from, from + length * coming]);
  }
  if (tower.fallen) drawRound(pen, [x, y, 0.28], COLOURS.robot, 0.04);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Struct} state
 */
function drawRobot(pen, state) {
  const [x, y] = vectorOf(state, "robot");
  const corners = [60, 180, 300].map((degrees) => radiansOf(state.robot_heading + degrees));
  drawRound(pen, [x, y, ROBOT_RADIUS], `${COLOURS.robot}30`);
  pen.fillStyle = COLOURS.robot;
  pen.beginPath();
  for (const angle of corners) pen.lineTo(x + 0.33 * Math.cos(angle), y + 0.33 * Math.sin(angle));
  pen.fill();
  for (const angle of corners) drawRound(pen, [x + 0.28 * Math.cos(angle), y + 0.28 * Math.sin(angle), 0.055], OUTSIDE);
  // It leans the way that it moves, as a real one would give away.
  drawRound(pen, [x + 0.12 * state["robot_velocity.x"], y + 0.12 * state["robot_velocity.y"], 0.07], "#ffffff");
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} x
 * @param {number} y
 */
function write(pen, text, x, y) {
  pen.save();
  pen.translate(x, y);
  pen.scale(0.01, 0.01);
  Object.assign(pen, { font: "600 14px system-ui, sans-serif", textAlign: "center", fillStyle: OUTSIDE });
  pen.fillText(text, 0, 0);
  pen.restore();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Struct} state
 * @param {Struct} rules
 */
function drawMind(pen, state, rules) {
  const [x, y, target] = [state["seat1.robot.x"], state["seat1.robot.y"], state.towers[state["seat1.target"]]];
  pen.setLineDash([0.06, 0.05]);
  drawRound(pen, [x, y, 1.3], `${COLOURS.robot}77`, 0.015);
  drawRound(pen, [...vectorOf(state, "seat1.player"), 0.27], COLOURS.robot, 0.025);
  if (target && ["capture", "deceive"].includes(state["seat1.action"])) {
    pen.beginPath();
    pen.moveTo(x, y);
    pen.lineTo(target["position.x"], target["position.y"]);
    pen.stroke();
  }
  pen.setLineDash([]);
  write(pen, `${state["seat1.action"]}, ${state["seat1.speed"].toFixed(2)} m/s`, rules.width / 2, 0.25);
  if ((state["seat1.habit"] ?? "none") !== "none") write(pen, `the player ${state["seat1.habit"]}`, rules.width / 2, rules.height - 0.15);
}

/** @type {import("../../playback/types.js").Game["createView"]} */
export function createFieldView(canvas, { rules }, name) {
  const { pen, placeAt, frame } = createBoard(canvas, [rules.width, rules.height], [0.1, 0.1]);
  let player = [0, 0];
  return {
    towards: (x, y) => [placeAt(x, y)[0] - player[0], placeAt(x, y)[1] - player[1]],
    draw: ({ state, time, seat }) => frame(Boolean(seat), () => {
      player = vectorOf(state, "player");
      pen.beginPath();
      pen.rect(0, 0, rules.width, rules.height);
      pen.clip();
      pen.fillStyle = COLOURS.floor;
      pen.fill();
      state.towers.forEach((/** @type {Struct} */ tower, /** @type {number} */ i) =>
        drawTower(pen, tower, rules.lights, i === state.pressing ? state.pressed / rules.press_time : -1));
      drawRobot(pen, state);
      drawRound(pen, [...player, PLAYER_RADIUS], state.begun ? COLOURS.player : `${COLOURS.player}66`);
      if (!state.begun) {
        write(pen, `The robot is looking round. Go in ${Math.max(Math.ceil(WARM_UP - time), 1)}`, rules.width / 2, rules.height / 2 - 0.8);
        write(pen, "You", player[0], player[1] + 0.05);
      } else if (name === "mind" && "seat1.action" in state) {
        drawMind(pen, state, rules);
      }
    }),
  };
}
