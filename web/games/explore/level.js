// A level of explore, from the text that the runtime saves.
import { penOf } from "../../playback/canvas.js";
import { radiansOf } from "../../playback/maths.js";
import { PATCH_COLOURS, openLocksOf } from "./logic.js";

/**
 * @typedef {{x: number, y: number, kind: string, lock: number}} Thing At a cell's centre.
 * @typedef {object} Level
 * @property {number} width
 * @property {number} height
 * @property {string[]} rows
 * @property {Thing[]} things In the order of the state's `found_at`.
 * @property {Map<number, number>} doors From a cell's number to its lock.
 */

/** @type {Record<string, string>} */
export const THING_COLOURS = { target: "#00a878", exit: "#1769aa", key: "#e69f00", pickup: "#cc79a7", teleporter: "#8e5bd0",
  switch: "#00a0b8", pressed: "#7d8791", plate: "#00a0b8", enemy: "#c41e1e", checkpoint: "#1769aa", "jump pad": "#8e5bd0", lift: "#8e5bd0" };

/** @type {Record<string, number[][]>} The corners of those that are polygons. */
const OUTLINES = {
  pickup: [[0, -1], [0.7, 0], [0, 1], [-0.7, 0]],
  switch: [[-1, 1], [-1, 0.4], [-0.2, 0.4], [-0.9, -0.9], [-0.4, -1.15], [0.35, 0.4], [1, 0.4], [1, 1]],
  pressed: [[1, 1], [1, 0.4], [0.2, 0.4], [0.9, -0.9], [0.4, -1.15], [-0.35, 0.4], [-1, 0.4], [-1, 1]],
  plate: [[-0.7, 0.2], [0.7, 0.2], [1.1, 0.8], [-1.1, 0.8]],
  enemy: [[-1, -1.2], [-0.35, -0.55], [0.35, -0.55], [1, -1.2], [1, 0.3], [0, 1.2], [-1, 0.3]],
  checkpoint: [[-0.7, 1.2], [-0.7, -1.2], [1, -0.55], [-0.4, 0.1], [-0.4, 1.2]],
  "jump pad": [[0, -1.1], [1, 0], [0.4, 0], [0.4, 1], [-0.4, 1], [-0.4, 0], [-1, 0]],
  lift: [[0, -1.2], [0.8, -0.3], [0.25, -0.3], [0.25, 0.3], [0.8, 0.3], [0, 1.2], [-0.8, 0.3], [-0.25, 0.3], [-0.25, -0.3], [-0.8, -0.3]],
};

/** What a player saw from above, and has no map of. */
export const SECONDS_TO_FADE = 2.5;

/**
 * @param {string} text
 * @returns {Level}
 */
export function readLevel(text) {
  const lines = text.split("\nrelief\n")[0].trimEnd().split("\n");
  const [width, height] = lines[0].split(" ").slice(2).map(Number);
  const rows = lines.slice(1, 1 + height);
  const things = rows.flatMap((row, y) =>
    [...row.matchAll(/T/g)].map(({ index }) => ({ x: index + 0.5, y: y + 0.5, kind: "target", lock: 0 })));
  const doors = new Map();
  for (const line of lines.slice(1 + height)) {
    const [kind, ...numbers] = line.split(" ");
    const [x, y, lock] = numbers.map(Number);
    if (kind === "door") doors.set(y * width + x, lock);
    else if (["exit", "key", "pickup"].includes(kind)) things.push({ x: x + 0.5, y: y + 0.5, kind, lock });
  }
  return { width, height, rows, things, doors };
}

/**
 * @template {Thing} T
 * @param {{things: T[]}} level
 * @param {import("../../playback/types.js").Struct} state
 * @returns {{left: T[], open: import("./logic.js").OpenLocks}} What is not found yet, and the locks that are open.
 */
export function standing(level, state) {
  const isFound = (/** @type {number} */ i) => state.found_at[i]?.tick >= 0;
  return {
    left: level.things.filter((_, i) => !isFound(i)),
    open: openLocksOf(state, level.things.filter((thing, i) => thing.kind === "key" && isFound(i)).map((key) => key.lock)),
  };
}

/**
 * A pixel a cell.
 * @param {Level} level
 * @param {{wall: string, floor: string, bare: string}} colours
 */
export function planOf(level, colours) {
  const plan = Object.assign(document.createElement("canvas"), { width: level.width, height: level.height });
  const pen = penOf(plan);
  level.rows.forEach((row, y) => {
    for (const { 0: stretch, index } of row.matchAll(/#+|-+|[^#-]+/g)) {
      pen.fillStyle = stretch[0] === "#" ? colours.wall : stretch[0] === "-" ? colours.bare : colours.floor;
      pen.fillRect(index, y, stretch.length, 1);
    }
  });
  return plan;
}

/**
 * From above, for a kind of cell that the sense "view" gives. None for a wall, for floor and for bare floor.
 * @param {import("./logic.js").Logic} logic
 * @param {import("../../playback/types.js").Struct} cell
 */
export function seenColourOf({ locks }, { kind, lock }) {
  if (kind === "door" || kind === "remote_door") return locks[lock].colour;
  return kind === "plain_door" ? locks.find((look) => look.kind === "plain")?.colour ?? THING_COLOURS.key : PATCH_COLOURS[kind];
}

/**
 * The tangent of half the angle that the screen spans in first person. No screen shows what is behind one.
 * @param {import("../../playback/types.js").Struct} rules
 */
export function spreadOf({ field_of_view: degrees }) {
  return Math.tan(radiansOf(degrees >= 180 ? 90 : Math.min(degrees, 120)) / 2);
}

/**
 * Each kind has a shape of its own, so that no one need tell them by colour.
 * @param {CanvasRenderingContext2D} pen
 * @param {string} kind
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 * @param {string} colour
 */
export function drawThing(pen, kind, x, y, radius, colour = THING_COLOURS[kind]) {
  const halo = pen.createRadialGradient(x, y, radius * 0.6, x, y, radius * 2);
  halo.addColorStop(0, `${colour}77`);
  halo.addColorStop(1, `${colour}00`);
  pen.fillStyle = halo;
  pen.fillRect(x - 2 * radius, y - 2 * radius, 4 * radius, 4 * radius);
  const shine = pen.createRadialGradient(x - radius / 3, y - radius / 3, 0, x, y, radius * 1.1);
  shine.addColorStop(0, "#ffffff");
  shine.addColorStop(0.55, colour);
  pen.fillStyle = shine;
  pen.beginPath();
  if (kind === "exit") {
    pen.rect(x - 0.8 * radius, y - 1.2 * radius, 1.6 * radius, 2.4 * radius);
  } else if (kind in OUTLINES) {
    for (const [u, v] of OUTLINES[kind]) pen.lineTo(x + u * radius, y + v * radius);
  } else if (kind === "key") {
    pen.arc(x - 0.55 * radius, y, 0.55 * radius, 0, 2 * Math.PI);
    pen.rect(x - 0.2 * radius, y - 0.17 * radius, 1.4 * radius, 0.34 * radius);
    pen.rect(x + 0.7 * radius, y, 0.3 * radius, 0.6 * radius);
  } else {
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    if (kind === "teleporter") pen.arc(x, y, 0.7 * radius, 0, -2 * Math.PI, true);
  }
  pen.fill();
}
