// Draws a level with its relief from above, in cells. Higher floor is darker.
import { drawLine, drawRound } from "../../playback/board.js";
import { penOf } from "../../playback/canvas.js";
import { THING_COLOURS, planOf } from "../explore/level.js";
import { isShut, platformHeight } from "./relief.js";

const [WALL, INK, MAGIC] = ["#39434f", "#5c4a2f", "#7b4fb5"];
const FITTING_MEANINGS = { ladder: "Ladder", platform: "Lift", crawl: "Low ceiling: crouch", water: "Water", gate: "Gate, which opens now and then",
  teleporter: "Teleporter" };

/**
 * @param {number} steps
 * @param {number} highest
 */
function shadeOf(steps, highest) {
  return `hsl(38 ${30 + (18 * steps) / highest}% ${98 - (26 * steps) / highest}%)`;
}

/**
 * The sides between cells of unlike heights: one path for steps, and one for what is higher.
 * @param {import("../explore/level.js").Level} level
 * @param {import("./relief.js").Relief} relief
 */
function edgesOf({ rows }, { stairs }) {
  const edges = [new Path2D(), new Path2D()];
  stairs.forEach((row, y) => row.forEach((steps, x) => {
    for (const [u, v] of [[1, 0], [0, 1]]) {
      const rise = Math.abs((stairs[y + v]?.[x + u] ?? steps) - steps);
      if (rise === 0 || rows[y][x] === "#" || rows[y + v][x + u] === "#") continue;
      edges[Number(rise > 1)].moveTo(x + u, y + v);
      edges[Number(rise > 1)].lineTo(x + 1, y + 1);
    }
  }));
  return edges;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./relief.js").Fitting} fitting
 * @param {import("../../playback/types.js").Struct} state
 * @param {number} highest
 */
function drawFitting(pen, fitting, state, highest) {
  const { kind, box: [x, y, wide, tall], first, second } = fitting;
  const fill = (/** @type {string} */ colour) => Object.assign(pen, { fillStyle: colour }).fillRect(x, y, wide, tall);
  if (kind === "water") fill("#56b4e977");
  if (kind === "gate") fill(isShut(fitting, state) ? THING_COLOURS.key : `${THING_COLOURS.key}30`);
  if (kind === "crawl") fill("#56626f44");
  for (let down = 0.2; (kind === "crawl" || kind === "ladder") && down < tall; down += 0.2) {
    const inset = kind === "ladder" ? 0.2 : 0;
    drawLine(pen, [[x + inset, y + down], [x + wide - inset, y + down]], INK, kind === "ladder" ? 0.06 : 0.02);
  }
  for (const rail of kind === "ladder" ? [x + 0.2, x + wide - 0.2] : []) drawLine(pen, [[rail, y], [rail, y + tall]], INK, 0.08);
  if (kind === "platform") {
    const height = platformHeight(fitting, state.ticks);
    fill(shadeOf(height, highest));
    Object.assign(pen, { strokeStyle: INK, lineWidth: 0.06 }).strokeRect(x + 0.1, y + 0.1, wide - 0.2, tall - 0.2);
    drawRound(pen, [x + wide / 2, y + tall / 2, 0.25], INK, 0.12, [0, 0.02 + (height - first) / (second - first)]);
  }
  if (kind === "teleporter") {
    fill(`${MAGIC}44`);
    for (const radius of [0.15, 0.35]) drawRound(pen, [x + wide / 2, y + tall / 2, radius], MAGIC, 0.08);
    drawRound(pen, [first + 0.5, second + 0.5, 0.35], `${MAGIC}88`, 0.06);
  }
}

/** @type {(pen: CanvasRenderingContext2D, place: number[]) => void} */
function drawLandmark(pen, [x, y]) {
  drawLine(pen, [[x - 0.15, y + 0.35], [x - 0.15, y - 0.35], [x + 0.3, y - 0.15], [x - 0.15, y + 0.05]], MAGIC, 0.08);
}

/**
 * @param {import("../explore/level.js").Level} level
 * @param {import("./relief.js").Relief} relief
 * @returns {(pen: CanvasRenderingContext2D, state: import("../../playback/types.js").Struct) => void}
 */
export function createGround(level, relief) {
  const lifts = relief.fittings.filter(({ kind }) => kind === "platform").map(({ second }) => second);
  const highest = Math.max(6, ...lifts, ...relief.stairs.map((row) => Math.max(...row)));
  const plan = planOf(level, { wall: WALL, floor: shadeOf(0, highest), bare: shadeOf(0, highest) });
  const painter = penOf(plan);
  relief.stairs.forEach((row, y) => row.forEach((steps, x) => {
    if (steps > 0 && level.rows[y][x] !== "#") Object.assign(painter, { fillStyle: shadeOf(steps, highest) }).fillRect(x, y, 1, 1);
  }));
  const [treads, ledges] = edgesOf(level, relief);
  return (pen, state) => {
    pen.imageSmoothingEnabled = false;
    pen.drawImage(plan, 0, 0);
    Object.assign(pen, { strokeStyle: `${INK}55`, lineWidth: 0.03 }).stroke(treads);
    Object.assign(pen, { strokeStyle: INK, lineWidth: 0.1 }).stroke(ledges);
    for (const fitting of relief.fittings) drawFitting(pen, fitting, state, highest);
    for (const place of relief.landmarks) drawLandmark(pen, place);
  };
}

/**
 * Those that a relief has.
 * @param {import("./relief.js").Relief} relief
 * @returns {import("./key.js").MapSymbol[]}
 */
export function groundSymbols({ fittings, landmarks }) {
  const afar = { ticks: 0, "position.x": -1, "position.y": -1 };
  const symbols = Object.entries(FITTING_MEANINGS).filter(([kind]) => fittings.some((fitting) => fitting.kind === kind));
  return [
    ...symbols.map(([kind, meaning]) => /** @type {import("./key.js").MapSymbol} */ (
      [meaning, (pen) => drawFitting(pen, { kind, box: [0, 0, 1, 1], first: 0, second: 2 }, afar, 6)])),
    ...landmarks.slice(0, 1).map(() => /** @type {import("./key.js").MapSymbol} */ (["Landmark", (pen) => drawLandmark(pen, [0.5, 0.5])])),
  ];
}
