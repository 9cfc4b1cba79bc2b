// The key to the map.
import { NO_LOGIC, PATCH_COLOURS } from "../../games/explore/logic.js";
import { THING_COLOURS } from "../../games/explore/level.js";
import { element } from "../../playback/dom.js";
import { CUT_OFF } from "./plan.js";
import { SIGN_COLOURS } from "./signs.js";

/** @type {Record<string, string>} */
const DOORS = { plain: "Door", key: "Locked door", remote: "Door with a switch", timed: "Door on a timer", secret: "Secret door" };
/** @type {Record<string, string>} */
const MARKERS = { start: "Start (S)", target: "Target (numbered)", exit: "Exit (E)", key: "Key (K)", pickup: "Pickup (dot)" };

/**
 * Each entry is its meaning, and then its colours.
 * @param {import("../types.js").LevelView} view
 * @param {import("./ground.js").Ground} ground
 * @param {import("../types.js").State} state
 * @param {{heat: string, way: boolean, own: boolean, bots: boolean}} shown
 */
export function keysOf({ markers, scene: { logic = NO_LOGIC } }, ground, { results, what_if: whatIf }, shown) {
  /** @type {Map<string, string[]>} */
  const keys = new Map();
  const add = (/** @type {string} */ meaning, /** @type {string} */ colour) => keys.set(meaning, [...new Set([...(keys.get(meaning) ?? []), colour])]);
  if (results && shown.heat) keys.set(shown.heat === "time" ? "Little time to much" : "A few runs pass, to all", results.heat.colours);
  if (results && results.cut_off > 0) add("Cut off", CUT_OFF);
  for (const { kind, colour } of markers) add(MARKERS[kind], colour ?? SIGN_COLOURS[kind]);
  for (const lock of new Set(ground.stretches.map((stretch) => stretch.lock))) if (logic.locks[lock]) add(DOORS[logic.locks[lock].kind], logic.locks[lock].colour);
  for (const { kind } of logic.devices) add(kind[0].toUpperCase() + kind.slice(1), THING_COLOURS[kind]);
  for (const { kind } of logic.patches) add(kind === "barrier" ? "Fence, or ledge that is passed the way it points" : "Hazard", PATCH_COLOURS[kind]);
  if (results && shown.way) add("Shortest way", SIGN_COLOURS.way);
  if (shown.bots) add("Bots' paths", SIGN_COLOURS.bots);
  if (shown.own) add("Your path", SIGN_COLOURS.own);
  if (whatIf) add("Edit", SIGN_COLOURS.edit);
  return [...keys].map(([meaning, colours]) => [meaning, ...colours]);
}

/** @param {string[][]} keys */
export function legendOf(keys) {
  const patchOf = (/** @type {string} */ colour) => {
    const patch = element("i");
    patch.style.background = colour;
    return patch;
  };
  return [element("p", { className: "legend" }, ...keys.map(([meaning, ...colours]) => element("span", {}, ...colours.map(patchOf), ` ${meaning}`)))];
}
