// What walk is played on: level text with its relief, or a scene, of which one storey shows at a time.
import { drawThing, readLevel } from "../explore/level.js";
import { LADDER_COLOUR, createStoreys } from "../explore/storeys.js";
import { createGround, groundSymbols } from "./ground.js";
import { readRelief } from "./relief.js";

/**
 * @typedef {object} Place Its lengths are in cells.
 * @property {number} width
 * @property {number} height
 * @property {number} pace
 * @property {number} radius Of a body.
 * @property {(import("../explore/level.js").Thing & {z?: number})[]} things
 * @property {{x: number, y: number, z: number, lock: number}[]} doors
 * @property {import("./key.js").MapSymbol[]} symbols Of its ground.
 * @property {number[]} [home] Where a round trip ends.
 * @property {(z: number, feet: number) => boolean} isShown Whether a height is on the walker's storey.
 * @property {(pen: CanvasRenderingContext2D, state: import("../../playback/types.js").Struct) => void} draw
 */

/**
 * @param {import("../../playback/types.js").Scene} scene
 * @returns {Place}
 */
export function placeOfText({ level: text, rules }) {
  const level = readLevel(text);
  const relief = readRelief(text, level);
  const startRow = level.rows.findIndex((row) => row.includes("S"));
  return {
    ...level,
    pace: 1,
    radius: rules.radius,
    doors: [...level.doors].map(([cell, lock]) => ({ x: (cell % level.width) + 0.5, y: Math.floor(cell / level.width) + 0.5, z: 0, lock })),
    home: relief.roundTrip ? [level.rows[startRow].indexOf("S") + 0.5, startRow + 0.5] : undefined,
    symbols: groundSymbols(relief),
    isShown: () => true,
    draw: createGround(level, relief),
  };
}

/**
 * @param {import("../explore/scenery.js").Scenery} scenery
 * @returns {Place}
 */
export function placeOfScenery(scenery) {
  const { storeyAt, planAt } = createStoreys(scenery);
  const isShown = (/** @type {number} */ z, /** @type {number} */ feet) => storeyAt(z) === storeyAt(feet);
  /** @type {Record<string, (pen: CanvasRenderingContext2D, x: number, y: number, radius: number) => void>} */
  const marks = {
    ladder: (pen, x, y) => Object.assign(pen, { fillStyle: LADDER_COLOUR }).fillRect(x - 0.5, y - 0.5, 1, 1),
    teleporter: (pen, x, y, radius) => drawThing(pen, "teleporter", x, y, radius),
  };
  return {
    ...scenery,
    symbols: Object.keys(marks).filter((kind) => scenery.marks.some((mark) => mark.kind === kind))
      .map((kind) => [kind[0].toUpperCase() + kind.slice(1), (pen) => marks[kind](pen, 0.5, 0.5, 0.33)]),
    radius: scenery.pace / 4,
    doors: scenery.marks.filter(({ kind }) => kind === "door"),
    isShown,
    draw(pen, { "position.z": feet }) {
      pen.imageSmoothingEnabled = false;
      pen.drawImage(planAt(feet), 0, 0);
      for (const { kind, x, y } of scenery.marks.filter(({ z }) => isShown(z, feet))) marks[kind]?.(pen, x, y, scenery.pace / 2);
    },
  };
}
