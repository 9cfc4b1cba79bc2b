// Level text with heights, and any level's hazards and barriers, as blocks to draw in first person.
import { STEPS_A_CELL, isShut, platformHeight, readRelief } from "../walk/relief.js";
import { readLevel } from "./level.js";
import { PATCH_COLOURS, isAtWork, partsOf } from "./logic.js";
import { doorOf } from "./scenery.js";

const BLOCK_SIDES = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/**
 * The triangles of its top and its four sides.
 * @param {number[]} box Its x, y, width and height, as seen from above.
 * @param {number} low
 * @param {number} high
 */
function blockOf([x, y, wide, long], low, high) {
  const ring = [[x, y], [x + wide, y], [x + wide, y + long], [x, y + long]];
  const sides = ring.map((from, i) => [[...from, low], [...ring[(i + 1) % 4], low], [...ring[(i + 1) % 4], high], [...from, high]]);
  return [ring.map((corner) => [...corner, high]), ...sides].flatMap(([a, b, c, d]) => [a, b, c, a, c, d].flat());
}

/**
 * One block for each stretch of a row that is equally high. A ring of wall lies round the level.
 * @param {import("./level.js").Level} level
 * @param {(x: number, y: number) => number} topAt
 */
function groundOf({ width, height }, topAt) {
  const blocks = [];
  for (let y = -1; y <= height; y++) {
    for (let from = -1, to = 0; from <= width; from = to++) {
      while (to <= width && topAt(to, y) === topAt(from, y)) to++;
      blocks.push(blockOf([from, y, to - from, 1], -1, topAt(from, y)));
    }
  }
  return Float32Array.from(blocks.flat());
}

/**
 * Rungs on each cliff beside a ladder's floor.
 * @param {number[]} box
 * @param {(x: number, y: number) => number} floorAt NaN for a wall.
 */
function rungsOf([left, top, wide, long], floorAt) {
  return Array.from({ length: wide * long }, (_, i) => [left + (i % wide), top + Math.floor(i / wide)]).flatMap(([x, y]) =>
    BLOCK_SIDES.filter(([u, v]) => floorAt(x + u, y + v) > floorAt(x, y) + 1 / STEPS_A_CELL).flatMap(([u, v]) =>
      blockOf([x + 0.5 + 0.49 * u - (u ? 0.02 : 0.3), y + 0.5 + 0.49 * v - (v ? 0.02 : 0.3), u ? 0.04 : 0.6, v ? 0.04 : 0.6],
        floorAt(x, y), floorAt(x + u, y + v))));
}

/**
 * A shape for each kind and lock.
 * @param {import("./logic.js").Patch[]} patches
 * @param {number} tall The body's height.
 * @returns {import("./scenery.js").Shape[]}
 */
export function patchesOf(patches, tall) {
  const sorts = new Map(patches.map((patch) => [`${patch.kind} ${patch.lock}`, patch]));
  return [...sorts.values()].map((sort) => ({
    kind: "water",
    paint: partsOf(PATCH_COLOURS[sort.kind]),
    corners: Float32Array.from(patches.filter(({ kind, lock }) => kind === sort.kind && lock === sort.lock)
      .flatMap(({ kind, x, y, z, length }) => blockOf([x, y, length, 1], z, z + tall / (kind === "barrier" ? 8 : 50)))),
    lift: (_, open) => (isAtWork(sort, open) ? 0 : null),
  }));
}

/**
 * @param {string} text
 * @param {import("./scenery.js").Scenery} scenery
 * @param {import("./logic.js").Logic} logic
 * @returns {import("./scenery.js").Shape[]}
 */
export function blocksOf(text, { tall, marks }, logic) {
  const level = readLevel(text);
  const { stairs, fittings } = readRelief(text, level);
  for (const { kind, box: [x, y, wide, long], first } of fittings) {
    if (kind === "platform") for (const row of stairs.slice(y, y + long)) row.fill(first, x, x + wide);
  }
  /** @type {(x: number, y: number) => number} */
  const floorAt = (x, y) => ((level.rows[y]?.[x] ?? "#") === "#" ? NaN : stairs[y][x] / STEPS_A_CELL);
  // In the game nobody sees over a wall.
  const top = stairs.reduce((most, row) => Math.max(most, ...row), 0) / STEPS_A_CELL + 1.5 * tall;
  /** @type {(kind: string, corners: number[], lift?: import("./scenery.js").Shape["lift"]) => import("./scenery.js").Shape} */
  const shape = (kind, corners, lift) => ({ kind, corners: Float32Array.from(corners), lift });
  return [
    { kind: "ground", corners: groundOf(level, (x, y) => (Number.isNaN(floorAt(x, y)) ? top : floorAt(x, y))) },
    ...marks.filter(({ kind }) => kind === "door").map(({ x, y, z, lock }) =>
      ({ ...doorOf(logic, lock), corners: Float32Array.from(blockOf([x - 0.5, y - 0.5, 1, 1], z, top)) })),
    ...fittings.map((fitting) => {
      const { kind, box, first, second } = fitting;
      const z = floorAt(box[0], box[1]);
      if (kind === "ladder") return shape(kind, rungsOf(box, floorAt));
      if (kind === "gate") return shape(kind, blockOf(box, -1, z + tall / 2), (state) => (isShut(fitting, state) ? 0 : null));
      if (kind === "platform") {
        return shape(kind, blockOf(box, z - (second - first) / STEPS_A_CELL, z + 0.01),
          ({ ticks = 0 }) => (platformHeight(fitting, ticks) - first) / STEPS_A_CELL);
      }
      return shape(kind, Array.from({ length: box[2] * box[3] }, (_, i) => [box[0] + (i % box[2]), box[1] + Math.floor(i / box[2])])
        .flatMap(([x, y]) => blockOf([x, y, 1, 1], floorAt(x, y), floorAt(x, y) + 0.02)));
    }),
  ];
}
