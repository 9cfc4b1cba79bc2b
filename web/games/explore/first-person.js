// Explore in first person, on a flat level: a ray for each column of pixels, and fog that closes in at the rules' sight.
import { fitCanvas, penOf } from "../../playback/canvas.js";
import { radiansOf } from "../../playback/maths.js";
import { drawThing, readLevel, spreadOf, standing } from "./level.js";
import { NO_LOGIC, PATCH_COLOURS, colourOf, devicesOf, doorPaintOf, isAtWork, partsOf } from "./logic.js";
import { TEXELS, createTextures, panelling, paving, pixelOf } from "./textures.js";

const [WALL_HEIGHT, EYE_HEIGHT] = [1.5, 0.72];
const [FOG, SKY] = [[218, 226, 232], [150, 184, 216]];
/** What a cell is. From DOOR on it is a door, by the order of their colours. */
const [FLOOR, BARE, HAZARD, DEADLY, WALL, DOOR] = [0, 1, 2, 3, 4, 5];

/**
 * @param {number} near
 * @param {number} far
 * @param {number} share Of the second, out of 256.
 */
function mixPixels(near, far, share) {
  const outer = (Math.imul(near & 0xff00ff, 256 - share) + Math.imul(far & 0xff00ff, share)) >>> 8;
  const green = (Math.imul(near & 0xff00, 256 - share) + Math.imul(far & 0xff00, share)) >>> 8;
  return (outer & 0xff00ff) | (green & 0xff00) | 0xff000000;
}

/**
 * @param {number} width
 * @param {number} height
 */
function createFrame(width, height) {
  const image = new ImageData(width, height);
  const sky = Int32Array.from({ length: height }, (_, y) => {
    const up = Math.max(1 - (2 * y) / height, 0) ** 1.5;
    return pixelOf(FOG.map((part, i) => part + (SKY[i] - part) * up));
  });
  const [reals, wholes] = [() => new Float32Array(width), () => new Int32Array(width)];
  return {
    image, sky, width, height, pixels: new Int32Array(image.data.buffer),
    // For each column: its ray, as long as takes it one cell ahead; and the wall that it meets.
    rayX: reals(), rayY: reals(), stretch: reals(), depth: reals(), top: reals(), bottom: reals(), texel: wholes(), fog: wholes(),
    /** @type {Int32Array[]} */ surface: Array(width),
  };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("../../playback/types.js").Scene} scene
 * @returns {import("../../playback/types.js").View}
 */
export function createFirstPersonView(canvas, { level: text, rules, logic = NO_LOGIC }) {
  const pen = penOf(canvas);
  const level = readLevel(text);
  const textures = createTextures();
  const drawn = Uint8Array.from(level.rows.join(""), (symbol) => (symbol === "#" ? WALL : symbol === "-" ? BARE : FLOOR));
  const cells = drawn.slice();
  const colours = [...new Set([...level.doors.values()].map((lock) => logic.locks[lock].colour))];
  const surfaces = [textures.floor, textures.bare, ...[PATCH_COLOURS.hazard, PATCH_COLOURS.deadly].map(partsOf).map(paving), textures.floor,
    ...colours.map(partsOf).map(panelling)];
  const sight = Math.min(rules.sight, 2 * (level.width + level.height));
  const fogAt = Int32Array.from({ length: 257 }, (_, i) => 256 * Math.max((i - 50) / 206, 0) ** 1.7);
  const fogOf = (/** @type {number} */ distance) => fogAt[Math.min((distance / sight) * 256, 256) | 0];
  const spread = spreadOf(rules);
  let frame = createFrame(1, 1);
  let [mostPixels, slowFrames] = [520000, 0];

  /**
   * @param {number} column
   * @param {number} x
   * @param {number} y
   * @param {number} focus Pixels to a cell, one cell away.
   */
  function castRay(column, x, y, focus) {
    const [alongX, alongY] = [frame.rayX[column], frame.rayY[column]];
    const [strideX, strideY] = [Math.abs(1 / alongX), Math.abs(1 / alongY)];
    let [cellX, cellY, depth, side, met] = [Math.floor(x), Math.floor(y), 0, 0, FLOOR];
    let nextX = (alongX < 0 ? x - cellX : cellX + 1 - x) * strideX;
    let nextY = (alongY < 0 ? y - cellY : cellY + 1 - y) * strideY;
    while (met < WALL && depth * frame.stretch[column] < sight) {
      side = nextX < nextY ? 0 : 1;
      depth = side ? nextY : nextX;
      if (side) {
        nextY += strideY;
        cellY += Math.sign(alongY);
      } else {
        nextX += strideX;
        cellX += Math.sign(alongX);
      }
      const inside = cellX >= 0 && cellY >= 0 && cellX < level.width && cellY < level.height;
      met = inside ? cells[cellY * level.width + cellX] : WALL;
    }
    depth = Math.max(depth, 0.01);
    frame.depth[column] = depth;
    frame.top[column] = frame.height / 2 - ((WALL_HEIGHT - EYE_HEIGHT) * focus) / depth;
    frame.bottom[column] = frame.height / 2 + (EYE_HEIGHT * focus) / depth;
    frame.texel[column] = Math.floor((side ? x + depth * alongX : y + depth * alongY) * TEXELS) & (TEXELS - 1);
    frame.fog[column] = fogOf(depth * frame.stretch[column]);
    frame.surface[column] = met >= DOOR ? surfaces[met] : textures.walls[side];
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} focus
   */
  function paint(x, y, focus) {
    const { width, height, pixels, sky, rayX, rayY, stretch, top, bottom, texel, fog, surface } = frame;
    for (let row = 0, at = 0; row < height; row++) {
      const [middle, behind] = [row + 0.5, sky[row]];
      const depth = (EYE_HEIGHT * focus) / (middle - height / 2);
      for (let column = 0; column < width; column++, at++) {
        if (middle <= top[column]) {
          pixels[at] = behind;
        } else if (middle < bottom[column]) {
          const down = (((middle - top[column]) / (bottom[column] - top[column])) * TEXELS) | 0;
          pixels[at] = mixPixels(surface[column][down * TEXELS + texel[column]], behind, fog[column]);
        } else {
          const u = ((x + depth * rayX[column]) * TEXELS) | 0;
          const v = ((y + depth * rayY[column]) * TEXELS) | 0;
          const ground = surfaces[cells[((v / TEXELS) | 0) * level.width + ((u / TEXELS) | 0)] ?? FLOOR];
          pixels[at] = mixPixels(ground[(v & (TEXELS - 1)) * TEXELS + (u & (TEXELS - 1))], behind, fogOf(depth * stretch[column]));
        }
      }
    }
    pen.putImageData(frame.image, 0, 0);
  }

  /**
   * @param {{kind: string, lock: number, ahead: number, aside: number}} thing
   * @param {number} focus
   * @param {number} time
   */
  function drawSprite({ kind, lock, ahead, aside }, focus, time) {
    const [x, radius] = [frame.width / 2 + (aside * focus) / ahead, (0.24 * focus) / ahead];
    const last = Math.min(x + 2 * radius, frame.width);
    pen.save();
    pen.beginPath();
    for (let from = Math.max(Math.floor(x - 2 * radius), 0), to = from; from < last; from = ++to) {
      while (to < last && frame.depth[to] > ahead) to++;
      pen.rect(from, 0, to - from, frame.height);
    }
    pen.clip();
    // Things shine through the fog, so that they show for as far as the rules say that they do.
    pen.globalAlpha = Math.min((sight - Math.hypot(ahead, aside)) / 0.7, 1);
    drawThing(pen, kind, x, frame.height / 2 + ((0.1 + 0.04 * Math.sin(2.5 * time)) * focus) / ahead, radius, colourOf(logic, { kind, lock }));
    pen.restore();
  }

  /** @param {import("./logic.js").OpenLocks} open */
  function settleCells(open) {
    if (logic.patches.length > 0) cells.set(drawn);
    for (const [cell, lock] of level.doors) {
      cells[cell] = open.has(lock) ? FLOOR : doorPaintOf(logic, lock) ? DOOR + colours.indexOf(logic.locks[lock].colour) : WALL;
    }
    for (const { kind, x, y, length } of logic.patches.filter((patch) => isAtWork(patch, open))) {
      for (let cell = y * level.width + x; cell < y * level.width + x + length; cell++) cells[cell] = Math.max(cells[cell], kind === "deadly" ? DEADLY : HAZARD);
    }
  }

  return {
    draw({ state, time }) {
      const began = performance.now();
      const scale = Math.min(Math.sqrt(mostPixels / (canvas.clientWidth * canvas.clientHeight)), devicePixelRatio);
      const [width, height] = fitCanvas(canvas, scale);
      if (frame.width !== width || frame.height !== height) frame = createFrame(width, height);

      const { left, open } = standing(level, state);
      settleCells(open);
      const [x, y, angle] = [state["position.x"], state["position.y"], radiansOf(state.heading)];
      const [cos, sin, focus] = [Math.cos(angle), Math.sin(angle), width / 2 / spread];
      for (let column = 0; column < width; column++) {
        const aside = (column + 0.5 - width / 2) / focus;
        frame.rayX[column] = cos - aside * sin;
        frame.rayY[column] = sin + aside * cos;
        frame.stretch[column] = Math.sqrt(1 + aside * aside);
        castRay(column, x, y, focus);
      }
      paint(x, y, focus);
      [...left, ...devicesOf(logic, state, open)]
        .map((thing) => ({ ...thing, ahead: (thing.x - x) * cos + (thing.y - y) * sin, aside: (thing.y - y) * cos - (thing.x - x) * sin }))
        .filter(({ ahead, aside }) => ahead > 0.2 && Math.hypot(ahead, aside) < sight)
        .sort((a, b) => b.ahead - a.ahead)
        .forEach((thing) => drawSprite(thing, focus, time));

      // A slow machine gets fewer pixels, and keeps its frames.
      slowFrames = performance.now() - began > 9 ? slowFrames + 1 : Math.max(slowFrames - 1, 0);
      if (slowFrames > 12 && mostPixels > 60000) [mostPixels, slowFrames] = [mostPixels * 0.7, 0];
    },
  };
}
