// A level with heights, as src/lab/recordings/scenery.c describes it. All lengths are in cells.
import { doorPaintOf } from "./logic.js";

/**
 * @typedef {import("./level.js").Thing & {z: number}} Placed Its z is that of the floor under it.
 *
 * @typedef {object} Scenery Its long lists of numbers are in base64. Walk has no `eye`, `sight`, `speed`, `jumps` or `shapes`.
 * @property {number} width
 * @property {number} height
 * @property {number} tall The body's height.
 * @property {number} pace By which a walker scales its lengths.
 * @property {number} eye
 * @property {number} sight
 * @property {number} speed
 * @property {boolean} jumps
 * @property {Placed[]} things In the order of the state's `found_at`.
 * @property {Placed[]} marks The cells of doors and of ladders' ends, and a scene's teleporters.
 * @property {{top: number | null, plan: string}[]} storeys From the lowest. A plan has the x, y, length and
 *   height of each stretch of floor.
 * @property {{kind: string, lock: number, corners: string, order?: string}[] | null} shapes Null for level text.
 *
 * @typedef {object} Shape Triangles of one kind.
 * @property {string} kind
 * @property {number[]} [paint] Its red, green and blue, in place of its kind's.
 * @property {Float32Array} corners The x, y and z of each.
 * @property {Uint32Array} [order] Three corners for each triangle, unless they come in threes.
 * @property {(state: import("../../playback/types.js").Struct, open: import("./logic.js").OpenLocks) => number | null} [lift] How far
 *   it is raised now, or null while it is gone.
 */

/** @param {string} base64 */
export function bufferOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes.buffer;
}

/**
 * All but its triangles.
 * @param {import("./logic.js").Logic} logic
 * @param {number} lock
 * @returns {Omit<Shape, "corners">}
 */
export function doorOf(logic, lock) {
  const paint = doorPaintOf(logic, lock);
  return { kind: paint ? "door" : "ground", paint, lift: (_, open) => (open.has(lock) ? null : 0) };
}

/**
 * @param {NonNullable<Scenery["shapes"]>} shapes
 * @param {import("./logic.js").Logic} logic
 * @returns {Shape[]}
 */
export function unpackShapes(shapes, logic) {
  return shapes.map(({ kind, lock, corners, order }) => ({
    ...(kind === "door" ? doorOf(logic, lock) : { kind }),
    corners: new Float32Array(bufferOf(corners)),
    order: order ? new Uint32Array(bufferOf(order)) : undefined,
  }));
}
