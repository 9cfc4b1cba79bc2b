// The floor that shows from above, once the storeys over some storey are cut away.
import { bufferOf } from "../../games/explore/scenery.js";
import { STRAIGHT_DOWN } from "./camera.js";

/** @typedef {{x: number, y: number, length: number, z: number, storey: number, lock: number}} Stretch */

/**
 * @param {import("../types.js").LevelView} view
 * @param {number} cut The highest storey that is left.
 */
export function createGround({ floors, width, height, tall, margin }, cut) {
  const numbers = new Float32Array(bufferOf(floors));
  /** @type {Stretch[]} From the lowest storey. */
  const stretches = [];
  for (let i = 0; i < numbers.length; i += 6) {
    const [x, y, length, z, storey, lock] = numbers.subarray(i, i + 6);
    if (length > 0 && storey <= cut) stretches.push({ x, y, length, z, storey, lock });
  }
  stretches.sort((a, b) => a.storey - b.storey);
  /** By cell: its stretch, or -1. */
  const shown = new Int32Array(width * height).fill(-1);
  stretches.forEach(({ x, y, length }, i) => shown.fill(i, y * width + x, y * width + x + length));
  const [low, high] = stretches.reduce(([least, most], { z }) => [Math.min(least, z), Math.max(most, z)], [Infinity, -Infinity]);

  /** @type {(x: number, y: number) => Stretch | undefined} */
  const stretchAt = (x, y) => (x >= 0 && y >= 0 && x < width && y < height ? stretches[shown[Math.floor(y) * width + Math.floor(x)]] : undefined);

  /**
   * The middle of the nearest floor within so many cells.
   * @param {number[]} place
   * @param {number} within
   */
  function floorNear([x, y], within) {
    let [best, least] = [/** @type {number[] | null} */ (null), within + 0.71];
    for (let row = Math.floor(y - within); row <= y + within; row++) {
      for (let column = Math.floor(x - within); column <= x + within; column++) {
        const [stretch, distance] = [stretchAt(column, row), Math.hypot(column + 0.5 - x, row + 0.5 - y)];
        if (stretch && distance < least) [best, least] = [[column + 0.5, row + 0.5, stretch.z], distance];
      }
    }
    return best;
  }

  return {
    width, height, stretches, shown, low, high, stretchAt,

    /**
     * From the side, the line of sight is followed down until it meets floor, or a wall that stands beside some.
     * @param {import("./camera.js").Camera} camera
     * @param {number[]} pixel
     * @returns {import("../types.js").Pointed}
     */
    pick(camera, pixel) {
      const reach = Math.min(Math.max(margin, 4 / camera.scale), 20);
      const flat = camera.placeAt(pixel, camera.middle[2]);
      if (camera.pitch === STRAIGHT_DOWN) {
        return { floor: floorNear(flat, reach), surface: [flat[0], flat[1], floorNear(flat, reach + 3 * tall)?.[2] ?? flat[2]] };
      }
      /** @type {number[] | null} */
      let surface = null;
      for (let z = high + tall; z >= low - 0.5; z -= 0.25) {
        const place = camera.placeAt(pixel, z);
        const own = stretchAt(place[0], place[1]);
        /** @type {number[] | null} */
        const near = surface ? null : floorNear(place, margin + 1);
        if (own && z <= own.z && z > own.z - tall / 2) return { floor: floorNear(place, 0), surface: surface ?? [place[0], place[1], own.z] };
        if (!own && near && z <= near[2] + tall / 2 && z > near[2] - tall / 2) surface = [place[0], place[1], near[2]];
      }
      return { floor: surface && floorNear(surface, margin + 1), surface: surface ?? flat };
    },
  };
}

/** @typedef {ReturnType<typeof createGround>} Ground */
