// Explore in first person, on a level with heights.
import { fitCanvas, penOf } from "../../playback/canvas.js";
import { clamp, radiansOf } from "../../playback/maths.js";
import { blocksOf, patchesOf } from "./blocks.js";
import { spreadOf, standing } from "./level.js";
import { NO_LOGIC, colourOf, devicesOf } from "./logic.js";
import { createPainter } from "./painter.js";
import { unpackShapes } from "./scenery.js";

const NO_WEBGL = "This level is drawn in 3D, which takes WebGL 2. This browser lacks it, or has it turned off. "
  + "Turn on graphics acceleration in its settings, or use another browser.";

/**
 * @param {number} heading
 * @param {number} pitch In degrees, upwards.
 */
function facingOf(heading, pitch) {
  const [cos, sin, level, up] = [heading, pitch].flatMap((angle) => [Math.cos(radiansOf(angle)), Math.sin(radiansOf(angle))]);
  return [-sin, cos, 0, -cos * up, -sin * up, level, cos * level, sin * level, up];
}

/**
 * Things shine through the fog, so that they show for as far as the rules say that they do.
 * @param {import("./scenery.js").Placed[]} things
 * @param {import("./scenery.js").Scenery} scenery
 * @param {import("./logic.js").Logic} logic
 * @param {number[]} eye
 * @param {number} time
 */
function spritesOf(things, { tall, sight }, logic, [eyeX, eyeY], time) {
  return things
    .map(({ kind, lock, x, y, z }) => ({
      kind,
      colour: colourOf(logic, { kind, lock }),
      middle: [x, y, z + tall * (0.5 + 0.025 * Math.sin(2.5 * time))],
      radius: tall * (kind === "teleporter" || kind === "enemy" ? 0.3 : 0.16),
      spare: sight - Math.hypot(x - eyeX, y - eyeY),
    }))
    .filter(({ spare }) => spare > 0)
    .sort((a, b) => a.spare - b.spare)
    .map((sprite) => ({ ...sprite, opacity: Math.min((2 * sprite.spare) / tall, 1) }));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("../../playback/types.js").Scene} scene
 * @param {import("./scenery.js").Scenery} scenery
 * @returns {import("../../playback/types.js").View}
 */
export function createViewInDepth(canvas, { level, rules, logic = NO_LOGIC }, scenery) {
  const pen = penOf(canvas);
  const { tall, marks } = scenery;
  const shapes = [...(scenery.shapes ? unpackShapes(scenery.shapes, logic) : blocksOf(level, scenery, logic)), ...patchesOf(logic.patches, tall)];
  const teleporters = marks.filter(({ kind }) => kind === "teleporter");
  const across = 1 / spreadOf(rules);
  let painter = createPainter(shapes, scenery);
  let [feet, before, mostPixels, slowFrames, drawnAt] = [NaN, NaN, 1400000, 0, NaN];

  return {
    fault: painter ? undefined : NO_WEBGL,
    draw({ state, time }) {
      // A slow machine gets fewer pixels, and keeps its frames.
      const now = performance.now();
      slowFrames = now - drawnAt > 40 ? slowFrames + 1 : Math.max(slowFrames - 1, 0);
      if (slowFrames > 8 && mostPixels > 150000) [mostPixels, slowFrames] = [Math.min(mostPixels, canvas.width * canvas.height) * 0.7, 0];
      drawnAt = now;
      const size = fitCanvas(canvas, Math.min(Math.sqrt(mostPixels / (canvas.clientWidth * canvas.clientHeight)), devicePixelRatio));

      // The eyes glide up the stairs that the feet take in steps.
      const lag = time >= before ? (feet - state.z) * Math.exp((before - time) * 14) : 0;
      [feet, before] = [state.z + clamp(lag, -tall / 4, tall / 12), time];
      const eye = [state["position.x"], state["position.y"], feet + scenery.eye];
      const camera = { eye, facing: facingOf(state.heading, state.pitch ?? 0), lens: [across, (across * size[0]) / size[1], tall / 100] };
      const { left, open } = standing(scenery, state);
      if (painter?.isLost()) painter = createPainter(shapes, scenery) ?? painter;
      if (!painter) return;
      pen.drawImage(painter.paint(size, camera, shapes.map(({ lift }) => (lift ? lift(state, open) : 0)),
        spritesOf([...left, ...teleporters, ...devicesOf(logic, state, open)], scenery, logic, eye, time)), 0, 0);
    },
  };
}
