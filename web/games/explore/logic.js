// A level's doors, mechanisms and maps, as src/lab/recordings/logic.c describes them. All lengths are in cells.

/**
 * @typedef {import("../../playback/types.js").Struct} Struct
 * @typedef {{has: (lock: number) => boolean}} OpenLocks
 * @typedef {{kind: string, lock: number, x: number, y: number, z: number, length: number, no_entry: number, no_exit: number}} Patch Cells of one row,
 *   which are a "hazard", "deadly" or a "barrier". A barrier's sides are bits, from the east by the south.
 * @typedef {{left: number, top: number, width: number, height: number}} Area
 *
 * @typedef {object} Logic
 * @property {{kind: string, colour: string}[]} locks By number: how its doors look, and its keys.
 * @property {(import("./scenery.js").Placed & {number: number})[]} devices
 * @property {Patch[]} patches
 * @property {{name: string, area: Area, view: Area}[]} maps None unless there are several. A view has all that touch.
 * @property {boolean} usable Whether there is anything to use.
 */

/** @type {Logic} */
export const NO_LOGIC = { locks: [], devices: [], patches: [], maps: [], usable: false };

/** @type {Record<string, string>} */
export const PATCH_COLOURS = { hazard: "#e8836f", deadly: "#a5161f", barrier: "#6f9fb5" };

const [BITS_A_WORD, KEY_LOCKS] = [24, 64];

/**
 * @param {Struct[]} words A list of the state's.
 * @param {number} index
 */
function bitOf(words, index) {
  return Boolean((words[Math.floor(index / BITS_A_WORD)]?.bits >> index % BITS_A_WORD) & 1);
}

/**
 * A run that is known only by its path has all doors open but those of keys.
 * @param {Struct} state
 * @param {number[]} keys The locks of those that were found.
 * @returns {OpenLocks}
 */
export function openLocksOf({ shut }, keys) {
  return { has: (lock) => (shut?.length > 0 ? !bitOf(shut, lock) : lock >= KEY_LOCKS || keys.includes(lock)) };
}

/**
 * Those to draw. An enemy is gone once it is beaten, and so is anything but a switch while its lock is shut.
 * @param {Logic} logic
 * @param {Struct} state
 * @param {OpenLocks} open
 */
export function devicesOf({ devices }, { worked = [] }, open) {
  return devices.flatMap((device) => {
    const done = bitOf(worked, device.number);
    if (device.kind === "switch") return { ...device, kind: done ? "pressed" : "switch" };
    return (device.kind === "enemy" && done) || (device.lock && !open.has(device.lock)) ? [] : device;
  });
}

/**
 * A barrier stands while its lock is shut, and a hazard hurts while its own is open.
 * @param {{kind: string, lock: number}} patch
 * @param {OpenLocks} open
 */
export function isAtWork({ kind, lock }, open) {
  return lock === 0 || open.has(lock) !== (kind === "barrier");
}

/**
 * Of a key; else none.
 * @param {Logic} logic
 * @param {{kind: string, lock: number}} thing
 */
export function colourOf({ locks }, { kind, lock }) {
  return kind === "key" ? locks[lock]?.colour : undefined;
}

/**
 * As red, green and blue; none for a secret door, which looks like a wall.
 * @param {Logic} logic
 * @param {number} lock
 */
export function doorPaintOf({ locks }, lock) {
  const { kind, colour } = locks[lock];
  return kind === "secret" ? undefined : partsOf(colour);
}

/** @param {string} colour Such as "#e69f00". */
export function partsOf(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

/**
 * @param {Logic} logic
 * @param {Struct} state Or an observation.
 */
export function mapOf({ maps }, { "position.x": x, "position.y": y }) {
  return maps.find(({ area: { left, top, width, height } }) => x >= left && y >= top && x < left + width && y < top + height);
}
