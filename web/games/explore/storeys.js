// A level with heights from above: the storey that the player is on.
import { penOf } from "../../playback/canvas.js";
import { clamp } from "../../playback/maths.js";
import { SECONDS_TO_FADE, drawThing } from "./level.js";
import { bufferOf } from "./scenery.js";

export const LADDER_COLOUR = "#965428";

/**
 * The plan of each storey, a pixel a cell. Higher floor is lighter, and the storeys below show faintly.
 * @param {import("./scenery.js").Scenery} scenery
 */
export function createStoreys({ width, height, tall, storeys }) {
  const storeyAt = (/** @type {number} */ z) => storeys.findIndex(({ top }) => top === null || z < top);
  const runs = storeys.map(({ plan }) => new Float32Array(bufferOf(plan)));
  const spans = runs.map((run) => run.reduce(([low, high], z, i) =>
    (i % 4 === 3 && run[i - 1] > 0 ? [Math.min(low, z), Math.max(high, z)] : [low, high]), [Infinity, -Infinity]));
  /** @type {(z: number, storey: number) => number} From 180 to 250. */
  const shadeOf = (z, storey) => 250 - 70 * clamp((spans[storey][1] - z) / Math.max(spans[storey][1] - spans[storey][0], tall), 0, 1);
  const plan = Object.assign(document.createElement("canvas"), { width, height });
  let drawn = -1;
  return {
    storeyAt,
    shadeOf,
    planAt(/** @type {number} */ z) {
      const [pen, own] = [penOf(plan), storeyAt(z)];
      if (own === drawn) return plan;
      drawn = own;
      pen.fillStyle = "#39434f";
      pen.fillRect(0, 0, width, height);
      runs.slice(0, own + 1).forEach((run, storey) => {
        for (let i = 0; i < run.length; i += 4) {
          const shade = storey === own ? Math.round(shadeOf(run[i + 3], own)) : 84;
          pen.fillStyle = `rgb(${shade - 4} ${shade} ${shade + 5})`;
          pen.fillRect(run[i], run[i + 1], run[i + 2], 1);
        }
      });
      return plan;
    },
  };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("./scenery.js").Scenery} scenery
 * @param {import("./logic.js").Logic} logic
 * @param {boolean} mapped Whether the player knows the layout.
 * @returns {import("./above.js").Ground}
 */
export function createGroundInStoreys(pen, scenery, { locks }, mapped) {
  const { width, height, tall, marks } = scenery;
  const { storeyAt, shadeOf, planAt } = createStoreys(scenery);
  const [seenAt, seenZ] = [new Float32Array(width * height).fill(-Infinity), new Float32Array(width * height)];
  const patch = document.createElement("canvas");
  let sensed = NaN;
  /** @type {(z: number, feet: number) => boolean} A stair is not cut off at the player's feet. */
  const isShown = (z, feet) => storeyAt(z) === storeyAt(feet) || Math.abs(z - feet) < tall / 2;
  /** @type {(cell: number, feet: number, time: number) => number} With a map in hand what was seen stays marked. */
  const opacityOf = (cell, feet, time) => (seenAt[cell] === -Infinity || !isShown(seenZ[cell], feet) ? 0
    : seenAt[cell] === sensed ? 1 : mapped ? 0.75 : Math.max(0.6 * (1 - (time - seenAt[cell]) / SECONDS_TO_FADE), 0));

  /**
   * @param {NonNullable<import("../../playback/types.js").Moment["seat"]>} seat
   * @param {import("./above.js").Eye} eye
   */
  function drawSeen({ observation, sense }, eye) {
    if (Math.fround(observation.time) !== sensed) {
      sensed = Math.fround(observation.time);
      const cells = sense("view");
      for (const [i, { z }] of sense("floors").entries()) {
        const { x, y, kind } = cells[i];
        if (kind !== "wall" && isShown(z, observation.z)) [seenAt[y * width + x], seenZ[y * width + x]] = [sensed, z];
      }
    }
    const [left, top] = [eye.left, eye.top].map((edge) => Math.max(Math.floor(-edge / eye.cell), 0));
    const image = new ImageData(clamp(Math.ceil(pen.canvas.width / eye.cell) + 1, 1, width - left), clamp(Math.ceil(pen.canvas.height / eye.cell) + 1, 1, height - top));
    for (let i = 0, own = storeyAt(observation.z); i < image.width * image.height; i++) {
      const cell = (top + Math.floor(i / image.width)) * width + left + (i % image.width);
      const opacity = opacityOf(cell, observation.z, eye.time);
      const shade = opacity && shadeOf(seenZ[cell], own);
      if (opacity) image.data.set([shade, shade - 3, shade - 16, 255 * opacity], 4 * i);
    }
    Object.assign(patch, { width: image.width, height: image.height }).getContext("2d")?.putImageData(image, 0, 0);
    pen.drawImage(patch, eye.left + left * eye.cell, eye.top + top * eye.cell, image.width * eye.cell, image.height * eye.cell);
  }

  return {
    ...scenery,
    unit: scenery.shapes ? tall / 1.8 : 1,
    isShown,
    isSeen: (x, y, feet, time) => opacityOf(Math.floor(y) * width + Math.floor(x), feet, time) > 0,
    draw({ state, seat }, eye, open) {
      pen.imageSmoothingEnabled = eye.cell < 1;
      if (!seat || mapped) {
        pen.globalAlpha = seat ? 0.55 : 1;
        pen.drawImage(planAt(state.z), eye.left, eye.top, width * eye.cell, height * eye.cell);
        pen.globalAlpha = 1;
      }
      if (seat) drawSeen(seat, eye);
      for (const { kind, lock, x, y, z } of marks) {
        const known = !seat || mapped || opacityOf(Math.floor(y) * width + Math.floor(x), state.z, eye.time) > 0;
        if (!known || !isShown(z, state.z) || (kind === "door" && open.has(lock))) continue;
        pen.fillStyle = kind !== "door" ? LADDER_COLOUR : seat && locks[lock].kind === "secret" ? "#39434f" : locks[lock].colour;
        if (kind === "teleporter") drawThing(pen, kind, eye.left + x * eye.cell, eye.top + y * eye.cell, (tall / 4) * eye.cell);
        else pen.fillRect(eye.left + (x - 0.5) * eye.cell, eye.top + (y - 0.5) * eye.cell, eye.cell + 1, eye.cell + 1);
      }
    },
  };
}
