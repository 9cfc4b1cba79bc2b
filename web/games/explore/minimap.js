// The map in the corner: the plan if the layout is known, and with the rule `minimap` what the player has seen of it.
import { radiansOf, turnBetween } from "../../playback/maths.js";
import { drawThing, planOf, readLevel, seenColourOf, standing } from "./level.js";
import { NO_LOGIC, colourOf, mapOf } from "./logic.js";
import { createStoreys } from "./storeys.js";

/** @typedef {import("../../playback/types.js").Struct} Struct */

const UNSEEN = "#1c232b";
/** @type {Record<string, string>} */
const SEEN = { wall: "#6b7886", floor: "#f7f4ec", bare: "#d5dae0" };

/**
 * Clear, so that a known plan shows through.
 * @param {{width: number, height: number}} level
 */
function createSheet({ width, height }) {
  return /** @type {CanvasRenderingContext2D} */ (Object.assign(document.createElement("canvas"), { width, height }).getContext("2d"));
}

/**
 * A look is slow on a large level, and a reload takes them all again. So a player on the move looks only now and then.
 * @param {Struct} now
 * @param {Struct} before A tick ago.
 * @param {Struct} last At the last look.
 * @param {number} sight
 */
function isDueALook(now, before, last, sight) {
  /** @param {Struct} then */
  const changeFrom = (then) => Math.max(Math.abs(turnBetween(then.heading, now.heading)) / 15,
    Math.hypot(now["position.x"] - then["position.x"], now["position.y"] - then["position.y"], now.z - then.z) / (sight / 30));
  return now.finds !== last.finds || now.changes !== last.changes || changeFrom(last) >= 1 || (changeFrom(last) > 0 && changeFrom(before) === 0);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("../../playback/types.js").Scene} scene
 */
export function createMinimap(pen, { level: text, rules, scenery, logic = NO_LOGIC }) {
  const level = scenery ?? readLevel(text);
  const flatPlan = "rows" in level ? planOf(level, { wall: "#39434f", floor: "#fbfcfd", bare: "#d5dae0" }) : null;
  const storeys = scenery && createStoreys(scenery);
  const storeyAt = (z = 0) => storeys?.storeyAt(z) ?? 0;
  // On a grid every step is looked from, as its levels may be seen from end to end.
  const sight = Math.min(scenery?.sight ?? rules.sight, Math.max(level.width, level.height), rules.move === "grid" ? 1 : Infinity);
  /** @type {CanvasRenderingContext2D[]} By storey, a pixel a cell. */
  const sheets = [];
  /** @type {Map<number, string>} From a floor's number to its kind, when it was last seen. */
  const kinds = new Map();
  /** @type {Set<string>} The places of the things that were seen. */
  const spotted = new Set();
  /** @type {Struct[]} */
  let [before, last] = [];
  let area = { left: 0, top: 0, width: level.width, height: level.height };

  /** @param {import("../../playback/types.js").Seat["sense"]} sense */
  function look(sense) {
    const cells = sense("view");
    for (const [i, { number, z }] of sense("floors").entries()) {
      const { x, y, kind } = cells[i];
      if (kinds.get(number) === kind) continue;
      kinds.set(number, kind);
      const sheet = (sheets[storeyAt(z)] ??= createSheet(level));
      sheet.fillStyle = SEEN[kind] ?? seenColourOf(logic, cells[i]);
      sheet.fillRect(x, y, 1, 1);
    }
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} heading
   * @param {number} size
   */
  function drawArrow(x, y, heading, size) {
    pen.translate(x, y);
    pen.rotate(radiansOf(heading));
    Object.assign(pen, { fillStyle: "#1769aa", strokeStyle: "#ffffff", lineWidth: size / 3, lineJoin: "round" });
    pen.beginPath();
    for (const [ahead, aside] of [[1.4, 0], [-1, 1], [-0.5, 0], [-1, -1]]) pen.lineTo(ahead * size, aside * size);
    pen.closePath();
    pen.stroke();
    pen.fill();
  }

  return {
    /** @param {import("../../playback/types.js").Seat} seat */
    note({ observation: now, sense }) {
      now.in_sight.forEach((/** @type {Struct} */ thing, /** @type {number} */ i) =>
        spotted.add(`${thing["position.x"]} ${thing["position.y"]} ${storeyAt(now.floors_in_sight[i].z)}`));
      if (!last || isDueALook(now, before, last, sight)) {
        look(sense);
        last = now;
      }
      before = now;
    },
    /** @param {import("../../playback/types.js").Moment} moment A spectator gets the whole plan. */
    draw({ state, seat }) {
      const [side, own] = [Math.min(pen.canvas.width, pen.canvas.height), storeyAt(state.z)];
      area = mapOf(logic, state)?.view ?? area;
      const cell = side / 3 / Math.max(area.width, area.height);
      const [width, height, mark] = [area.width * cell, area.height * cell, Math.max(side / 120, 3)];
      const plan = (rules.layout_known || !seat) && (flatPlan ?? storeys?.planAt(state.z));
      pen.save();
      pen.translate(8, pen.canvas.height - 8 - height);
      Object.assign(pen, { fillStyle: UNSEEN, strokeStyle: SEEN.wall, lineWidth: 2, imageSmoothingEnabled: cell < 1 });
      pen.strokeRect(0, 0, width, height);
      pen.fillRect(0, 0, width, height);
      pen.globalAlpha = seat && rules.minimap ? 0.45 : 1;
      if (plan) pen.drawImage(plan, area.left, area.top, area.width, area.height, 0, 0, width, height);
      pen.globalAlpha = 1;
      if (sheets[own]) pen.drawImage(sheets[own].canvas, area.left, area.top, area.width, area.height, 0, 0, width, height);
      pen.translate(-area.left * cell, -area.top * cell);
      for (const { kind, lock, x, y, z } of standing(/** @type {{things: (import("./level.js").Thing & {z?: number})[]}} */ (level), state).left) {
        const here = x >= area.left && y >= area.top && x < area.left + area.width && y < area.top + area.height;
        if (here && storeyAt(z) === own && spotted.has(`${x} ${y} ${own}`)) drawThing(pen, kind, x * cell, y * cell, mark, colourOf(logic, { kind, lock }));
      }
      drawArrow(state["position.x"] * cell, state["position.y"] * cell, state.heading, mark);
      pen.restore();
    },
  };
}
