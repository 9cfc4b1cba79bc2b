// Explore from above. A player gets only what their senses report, and a spectator all of it.
import { fitCanvas, penOf } from "../../playback/canvas.js";
import { radiansOf } from "../../playback/maths.js";
import { SECONDS_TO_FADE, drawThing, planOf, readLevel, seenColourOf, standing } from "./level.js";
import { NO_LOGIC, PATCH_COLOURS, colourOf, devicesOf, isAtWork, mapOf } from "./logic.js";
import { createGroundInStoreys } from "./storeys.js";

/**
 * @typedef {{time: number, left: number, top: number, cell: number}} Eye Where the level lies on the canvas, in pixels.
 *
 * @typedef {object} Ground All that lies still.
 * @property {number} width
 * @property {number} height
 * @property {number} sight
 * @property {number} unit The cells in about a pace.
 * @property {(import("./level.js").Thing & {z?: number})[]} things
 * @property {(z: number, feet: number) => boolean} isShown Whether a height is on the player's storey.
 * @property {(moment: import("../../playback/types.js").Moment, eye: Eye, open: import("./logic.js").OpenLocks) => void} draw
 * @property {(x: number, y: number, feet: number, time: number) => boolean} isSeen Whether the player has a place in view or in mind.
 */

const DARK = "#1c232b";
/** @type {Record<string, string>} */
const IN_SIGHT = { wall: "#56626f", floor: "#f7f4ec", bare: "#e2e0d8" };
const ON_THE_MAP = { wall: "#39434f", floor: "#8793a1", bare: "#b9bfc4" };
const FOR_SPECTATORS = { wall: "#39434f", floor: "#fbfcfd", bare: "#e9edf1" };

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("../../playback/types.js").Scene} scene
 * @returns {Ground}
 */
function createFlatGround(pen, { level: text, rules, logic = NO_LOGIC }) {
  const level = readLevel(text);
  const [map, whole] = [planOf(level, ON_THE_MAP), planOf(level, FOR_SPECTATORS)];
  /** @type {Map<number, {x: number, y: number, kind: string, colour: string, at: number}>} */
  const seen = new Map();
  let sensed = NaN;

  /**
   * To whole pixels, so that no seam shows between neighbours.
   * @param {Eye} eye
   * @param {number} x
   * @param {number} y
   */
  function fillCell(eye, x, y) {
    const [left, top] = [Math.round(eye.left + x * eye.cell), Math.round(eye.top + y * eye.cell)];
    pen.fillRect(left, top, Math.round(eye.left + (x + 1) * eye.cell) - left, Math.round(eye.top + (y + 1) * eye.cell) - top);
  }

  /**
   * With a map in hand what was seen stays marked. Without one it fades, as it must be remembered.
   * @param {NonNullable<import("../../playback/types.js").Moment["seat"]>} seat
   * @param {Eye} eye
   */
  function drawSight(seat, eye) {
    if (seat.observation.time !== sensed) {
      sensed = seat.observation.time;
      for (const cell of seat.sense("view")) {
        const { x, y, kind } = cell;
        seen.set((y + 1) * (level.width + 2) + x, { x, y, kind, colour: IN_SIGHT[kind] ?? seenColourOf(logic, cell), at: sensed });
      }
    }
    for (const [key, { x, y, kind, colour, at }] of seen) {
      const age = at === sensed ? 0 : (eye.time - at) / SECONDS_TO_FADE;
      if (age >= 1 && !rules.layout_known) seen.delete(key);
      if (kind === "wall" && rules.layout_known) continue;
      pen.globalAlpha = age === 0 ? 1 : rules.layout_known ? 0.75 : Math.max(0.6 * (1 - age), 0);
      pen.fillStyle = colour;
      fillCell(eye, x, y);
      if (kind === "floor" && (x + y) % 2 === 0) {
        pen.fillStyle = "#0000000b";
        fillCell(eye, x, y);
      }
    }
    pen.globalAlpha = 1;
  }

  return {
    ...level,
    sight: rules.sight,
    unit: 1,
    isShown: () => true,
    isSeen: (x, y) => seen.has((Math.floor(y) + 1) * (level.width + 2) + Math.floor(x)),
    draw({ seat }, eye, open) {
      if (!seat || rules.layout_known) {
        pen.imageSmoothingEnabled = false;
        pen.drawImage(seat ? map : whole, eye.left, eye.top, level.width * eye.cell, level.height * eye.cell);
        for (const [cell, lock] of level.doors) {
          pen.fillStyle = seat && logic.locks[lock].kind === "secret" ? ON_THE_MAP.wall : logic.locks[lock].colour;
          if (!open.has(lock)) fillCell(eye, cell % level.width, Math.floor(cell / level.width));
        }
      }
      if (seat) drawSight(seat, eye);
    },
  };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("../../playback/types.js").Scene} scene
 * @returns {import("../../playback/types.js").View}
 */
export function createViewFromAbove(canvas, scene) {
  const [pen, { rules, scenery, logic = NO_LOGIC }] = [penOf(canvas), scene];
  const level = scenery ? createGroundInStoreys(pen, scenery, logic, rules.layout_known) : createFlatGround(pen, scene);
  const eye = { x: NaN, y: NaN, time: NaN, left: 0, top: 0, cell: 1, density: 1 };
  /** All that is shown: of linked maps, the player's own and those that touch it. */
  let area = { left: 0, top: 0, width: level.width, height: level.height };

  /** @param {import("../../playback/types.js").Moment} moment */
  function aim({ state, time, seat, past }) {
    const before = area;
    area = mapOf(logic, state)?.view ?? area;
    // A move on a grid takes one tick, and is drawn out over a few.
    const pull = seat && area.left === before.left && area.top === before.top && rules.move === "grid" && time >= eye.time ? 1 - Math.exp((eye.time - time) * 25) : 1;
    eye.x = pull === 1 ? state["position.x"] : eye.x + (state["position.x"] - eye.x) * pull;
    eye.y = pull === 1 ? state["position.y"] : eye.y + (state["position.y"] - eye.y) * pull;
    eye.time = time;
    eye.density = Math.min(devicePixelRatio, 2);
    const [width, height] = fitCanvas(canvas, eye.density);
    const zoom = eye.density / level.unit;
    const fitted = Math.min(width / (area.width + 2), height / (area.height + 2), 72 * zoom);
    const close = Math.min(width, height) / (2 * level.sight + 4);
    const following = seat ? !rules.layout_known || fitted < 8 * zoom : past?.close && fitted < 20 * zoom;
    eye.cell = following ? Math.min(Math.max(close, fitted, (seat ? 14 : 20) * zoom), 72 * zoom) : fitted;
    eye.left = width / 2 - (following ? eye.x : area.left + area.width / 2) * eye.cell;
    eye.top = height / 2 - (following ? eye.y : area.top + area.height / 2) * eye.cell;
  }

  /**
   * @param {NonNullable<import("../../playback/types.js").Moment["past"]>} past
   * @param {number} feet
   */
  function drawTrail({ states, count }, feet) {
    Object.assign(pen, { strokeStyle: "#1769aa88", lineWidth: 2 * eye.density, lineJoin: "round" });
    pen.beginPath();
    for (let i = 0, stride = Math.ceil(states.length / 3000); i < count; i += stride) {
      const stays = mapOf(logic, states[i]) === mapOf(logic, states[Math.max(i - stride, 0)]);
      pen[stays && level.isShown(states[i].z, feet) ? "lineTo" : "moveTo"](eye.left + states[i]["position.x"] * eye.cell, eye.top + states[i]["position.y"] * eye.cell);
    }
    pen.lineTo(eye.left + eye.x * eye.cell, eye.top + eye.y * eye.cell);
    pen.stroke();
  }

  /**
   * @param {import("../../playback/types.js").Moment} moment
   * @param {import("./logic.js").OpenLocks} open
   */
  function drawMechanisms({ state, seat, time }, open) {
    /** @type {(x: number, y: number) => boolean} */
    const isKnown = (x, y) => !seat || level.isSeen(x, y, state.z, time);
    pen.globalAlpha = 0.6;
    for (const { kind, x, y, length } of logic.patches.filter((patch) => level.isShown(patch.z, state.z) && isAtWork(patch, open))) {
      pen.fillStyle = PATCH_COLOURS[kind];
      pen.beginPath();
      for (let at = x; at < x + length; at++) if (isKnown(at, y)) pen.rect(eye.left + at * eye.cell, eye.top + y * eye.cell, eye.cell, eye.cell);
      pen.fill();
    }
    pen.globalAlpha = 1;
    drawThings(devicesOf(logic, state, open).filter(({ x, y, z }) => level.isShown(z, state.z) && isKnown(x, y)));
  }

  /** @param {import("./level.js").Thing[]} things */
  function drawThings(things) {
    const radius = Math.max(0.33 * level.unit * eye.cell, 6 * eye.density);
    for (const thing of things) drawThing(pen, thing.kind, eye.left + thing.x * eye.cell, eye.top + thing.y * eye.cell, radius, colourOf(logic, thing));
  }

  /** @param {number} heading */
  function drawPlayer(heading) {
    const radius = Math.max((scenery?.shapes ? 0 : rules.radius) * eye.cell, 0.28 * level.unit * eye.cell, 5 * eye.density);
    pen.save();
    pen.translate(eye.left + eye.x * eye.cell, eye.top + eye.y * eye.cell);
    pen.rotate(radiansOf(heading));
    Object.assign(pen, { fillStyle: "#1769aa", strokeStyle: "#ffffff", lineWidth: radius / 4, lineJoin: "round" });
    pen.beginPath();
    pen.arc(0, 0, radius, 0.9, 2 * Math.PI - 0.9);
    pen.lineTo(1.7 * radius, 0);
    pen.closePath();
    pen.fill();
    pen.stroke();
    pen.restore();
  }

  return {
    towards: (x, y) => [(x * eye.density - eye.left) / eye.cell - eye.x, (y * eye.density - eye.top) / eye.cell - eye.y],
    draw(moment) {
      const { state, seat, past } = moment;
      const { left, open } = standing(level, state);
      aim(moment);
      pen.fillStyle = seat ? DARK : FOR_SPECTATORS.wall;
      pen.fillRect(0, 0, canvas.width, canvas.height);
      pen.save();
      if (logic.maps.length > 0) {
        pen.beginPath();
        pen.rect(eye.left + area.left * eye.cell, eye.top + area.top * eye.cell, area.width * eye.cell, area.height * eye.cell);
        pen.clip();
      }
      level.draw(moment, eye, open);
      drawMechanisms(moment, open);
      if (past) drawTrail(past, state.z);
      const things = seat?.observation.in_sight.map((/** @type {Record<string, any>} */ thing) =>
        ({ x: thing["position.x"], y: thing["position.y"], kind: thing.kind, lock: thing.lock }));
      drawThings(things ?? left.filter(({ z = 0 }) => level.isShown(z, state.z)));
      pen.restore();
      drawPlayer(state.heading);
    },
  };
}
