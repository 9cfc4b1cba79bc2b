// The ground as a picture, a pixel to a cell: its heights, heat, doors, hazards and barriers.
import { NO_LOGIC, PATCH_COLOURS, partsOf } from "../../games/explore/logic.js";
import { bufferOf } from "../../games/explore/scenery.js";

export const [WALL, FLOOR, CUT_OFF] = ["#66727f", "#fbfcfd", "#b4bcc6"];
const LOWEST = partsOf("#b9d0c0");

/** @type {(from: number[], to: number[], share: number) => number[]} */
const mixed = (from, to, share) => from.map((part, i) => part + (to[i] - part) * share);
/** @type {(colour: number[], opacity: number) => number} */
const packed = ([red, green, blue], opacity) => red | (green << 8) | (blue << 16) | ((255 * opacity) << 24);

/**
 * @param {import("../types.js").LevelView} view
 * @param {import("./ground.js").Ground} ground
 * @param {{heat?: import("../types.js").Heat, shown: string, overArt: boolean}} look `shown` is the list of the heat
 *   to colour by, or "".
 */
export function paintPlan({ tall, is_scene: isScene, scene: { logic = NO_LOGIC } }, ground, { heat, shown, overArt }) {
  const { width, height, stretches, low, high, stretchAt } = ground;
  const image = new ImageData(width, height);
  const pixels = new Int32Array(image.data.buffer).fill(overArt ? packed(partsOf("#1c232b"), 0.5) : packed(partsOf(WALL), 1));
  const shades = heat && new Uint8Array(bufferOf(shown === "time" ? heat.time : heat.passed));
  const colours = [CUT_OFF, FLOOR, ...(heat?.colours ?? [])].map((colour) => packed(partsOf(colour), overArt ? 0.72 : 1));
  const edge = packed(partsOf("#39434f"), 1);
  stretches.forEach(({ x: from, y, length, z, storey, lock }, index) => {
    const bare = packed(mixed(partsOf(FLOOR), LOWEST, (high - z) / Math.max(high - low, 2 * tall)), overArt ? 0 : 1);
    const door = lock >= 0 && logic.locks[lock] ? packed(partsOf(logic.locks[lock].colour), 1) : 0;
    const row = heat ? (storey * heat.rows + Math.floor(y / heat.side)) * heat.columns : 0;
    for (let x = from; x < from + length; x++) {
      if (ground.shown[y * width + x] !== index) continue;
      const shade = heat && shades ? shades[row + Math.floor(x / heat.side)] : 1;
      // Where higher floor lies beside it, a line shows that the two are not joined.
      const isUnderLedge = high > low && [stretchAt(x + 1, y), stretchAt(x - 1, y), stretchAt(x, y + 1), stretchAt(x, y - 1)].some((next) => next && next.z > z + tall * 0.6);
      pixels[y * width + x] = door || (isUnderLedge ? edge : shade === 0 || (shade > 1 && shown) ? colours[shade] : bare);
    }
  });
  for (const { kind, x, y, z, length } of logic.patches) {
    for (let at = x; at < x + length; at++) {
      const isShown = Math.abs((stretchAt(at, y)?.z ?? Infinity) - z) < tall / 2;
      if (isShown && (at + y) % 2 === 0 && (isScene || kind !== "barrier")) pixels[y * width + at] = packed(partsOf(PATCH_COLOURS[kind]), 1);
    }
  }
  return image;
}
