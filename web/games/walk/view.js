// Walk from above: the whole level, or the part about the walker.
import { createBoard, drawLine, drawRound } from "../../playback/board.js";
import { element } from "../../playback/dom.js";
import { vectorOf } from "../../playback/fields.js";
import { radiansOf } from "../../playback/maths.js";
import { THING_COLOURS, drawThing, standing } from "../explore/level.js";
import { createKey } from "./key.js";
import { createMind } from "./mind.js";
import { placeOfScenery, placeOfText } from "./places.js";

/** @typedef {import("../../playback/types.js").Struct} Struct */

/** In CSS pixels to a pace: when it keeps close, and the least for a player or a judge. */
const [CLOSE_CELL, LEAST_CELL] = [44, 20];
const TRAIL_STATES = 60;
const PACER_COLOUR = "#d55e00";

/**
 * Whether the walker did not walk from one state to the next.
 * @param {Struct} from
 * @param {Struct | undefined} to
 */
function isLeap(from, to) {
  return to !== undefined && (to.teleports !== from.teleports || to.ticks < from.ticks);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Struct} state
 * @param {number} radius
 */
function drawWalker(pen, state, radius) {
  const [x, y] = vectorOf(state, "position");
  const size = radius * (state.crouched ? 0.75 : state.medium === "air" ? 1.25 : 1);
  const angle = radiansOf(state.heading);
  if (state.medium === "air") drawRound(pen, [x + 0.5 * radius, y + 0.7 * radius, radius], "#00000033");
  drawRound(pen, [x, y, 1.2 * size], "#ffffff");
  drawRound(pen, [x, y, size], "#1769aa");
  drawLine(pen, [[x, y], [x + 1.1 * size * Math.cos(angle), y + 1.1 * size * Math.sin(angle)]], "#ffffff", size / 2.5);
}

/**
 * Those that the level has.
 * @param {import("./places.js").Place} place
 * @param {boolean} hasPacers
 */
function keyTo({ things, home, doors, symbols }, hasPacers) {
  /** @type {import("./key.js").MapSymbol[]} */
  const all = [["The player", (pen) => drawWalker(pen, { "position.x": 0.5, "position.y": 0.5, heading: 0 }, 0.3)]];
  for (const kind of new Set([...things.map((thing) => thing.kind), ...(home ? ["exit"] : [])])) {
    all.push([kind[0].toUpperCase() + kind.slice(1), (pen) => drawThing(pen, kind, 0.5, 0.5, 0.3)]);
  }
  if (doors.length > 0) all.push(["Locked door", (pen) => Object.assign(pen, { fillStyle: THING_COLOURS.key }).fillRect(0, 0, 1, 1)]);
  if (hasPacers) all.push(["Someone in the way", (pen) => drawRound(pen, [0.5, 0.5, 0.3], PACER_COLOUR)]);
  return createKey([...all, ...symbols]);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("../../playback/types.js").Scene & {mind?: import("./mind.js").Mind}} scene
 * @param {string} name
 * @returns {import("../../playback/types.js").View}
 */
export function createWalkView(canvas, scene, name) {
  const place = scene.scenery ? placeOfScenery(scene.scenery) : placeOfText(scene);
  let [body, feet] = [[0, 0], 0];
  const isShown = (z = 0) => place.isShown(z, feet);
  const mind = scene.mind && createMind(scene.mind, isShown, place.pace);
  const board = createBoard(canvas, [place.width, place.height], [0.5, 0.5]);
  const { pen } = board;

  /**
   * @param {Struct} state
   * @param {number[]} act
   * @param {number} radius
   */
  function drawThings(state, act, radius) {
    // While a bot explores or goes to random goals, the level has no doors and nothing to collect.
    if (act[1] === 1 && isShown(act[5])) drawThing(pen, "target", act[3], act[4], radius);
    if (act[1] < 2) return;
    const { left, open } = standing(place, state);
    pen.fillStyle = THING_COLOURS.key;
    for (const { x, y, z, lock } of place.doors) if (!open.has(lock) && isShown(z)) pen.fillRect(x - 0.5, y - 0.5, 1, 1);
    for (const { x, y, z, kind } of left) if (isShown(z)) drawThing(pen, kind, x, y, radius);
    if (place.home && !left.some(({ kind }) => kind === "target")) drawThing(pen, "exit", place.home[0], place.home[1], radius);
  }

  return {
    legend: element("div", {}, mind?.legend ?? "", keyTo(place, /^walker /m.test(scene.level))),
    towards: (x, y) => /** @type {[number, number]} */ (board.placeAt(x, y).map((part, i) => (part - body[i]) / place.pace)),
    draw({ state: blended, time, seat, past }) {
      const states = past?.states ?? [];
      const index = (past?.count ?? 0) - 1;
      const state = past && isLeap(states[index], states[index + 1]) ? states[index] : blended;
      [body, feet] = [vectorOf(state, "position"), state["position.z"]];
      const least = (name === "close" ? CLOSE_CELL : seat || past?.close ? LEAST_CELL : 0) / place.pace;
      board.frame(Boolean(seat), (pixel) => {
        place.draw(pen, state);
        let first = index;
        while (first > Math.max(index - TRAIL_STATES, 0) && !isLeap(states[first - 1], states[first]) && isShown(states[first - 1]["position.z"])) first--;
        drawLine(pen, [...states.slice(first, index + 1).map((each) => vectorOf(each, "position")), body], "#1769aa66", 2 * pixel);
        drawThings(state, mind?.draw(pen, { time, index, body, pixel }) ?? [], Math.max(0.33 * place.pace, 5 * pixel));
        for (const pacer of state.pacers) drawRound(pen, [...vectorOf(pacer, "position"), place.radius], PACER_COLOUR);
        drawWalker(pen, state, Math.max(place.radius, 4 * pixel));
      }, { on: body, least });
    },
  };
}
