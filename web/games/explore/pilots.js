// From keys, mouse and touch to explore's input.
import { clamp, headingOf, radiansOf, rounded, turnBetween } from "../../playback/maths.js";
import { DOWN, LEFT, RIGHT, UP, arrowsOf, axisOf, moveOf, pointedWay, stickOf, walkingHelp } from "../../playback/walking.js";

/** @typedef {import("../../playback/types.js").Pilot} Pilot */

const [DEGREES_A_SECOND, DEGREES_A_PIXEL] = [130, 0.14];

/**
 * @param {number} x
 * @param {number} y
 * @param {number} turn
 */
function inputOf(x, y, turn) {
  return { ...moveOf(x, y), turn: rounded(clamp(turn, -180, 180), 2) };
}

/** @returns {Pilot} */
export function createFirstPersonPilot() {
  let [ahead, aside, turn] = [0, 0, 0];
  let played = true;
  return {
    capturesMouse: true,
    help: (touch) => (touch ? "Slide your left thumb to walk, and your right thumb to turn."
      : "Walk with W, A, S and D, and turn with the mouse. Or use the arrow keys. Esc pauses."),
    feel(controls, seconds) {
      const wish = [axisOf(controls, ["KeyD"], ["KeyA"]), axisOf(controls, DOWN, UP)];
      turn += axisOf(controls, ["ArrowRight", "KeyE"], ["ArrowLeft", "KeyQ"]) * DEGREES_A_SECOND * seconds;
      turn += controls.looked * DEGREES_A_PIXEL;
      for (const pointer of controls.pointers.values()) {
        if (pointer.touch && pointer.left) stickOf(pointer).forEach((part, i) => (wish[i] += part));
        else turn += pointer.dragged * 2.5 * DEGREES_A_PIXEL;
      }
      if (played || wish[0] || wish[1]) [aside, ahead, played] = [wish[0], -wish[1], false];
    },
    input({ heading }) {
      const angle = radiansOf(heading + turn);
      const input = inputOf(ahead * Math.cos(angle) - aside * Math.sin(angle), ahead * Math.sin(angle) + aside * Math.cos(angle), turn);
      turn -= input.turn;
      played = true;
      return input;
    },
    // The head turns at once, and does not wait for the next tick.
    preview: (shown, latest) => ({ ...shown, heading: latest.heading + turn }),
  };
}

/**
 * @param {import("../../playback/types.js").Scene} scene
 * @param {import("../../playback/types.js").View} view
 * @returns {Pilot}
 */
export function createPilotFromAbove({ rules }, view) {
  const onGrid = rules.move === "grid";
  let [wish, heldFor] = [[0, 0], 0];
  /** @type {number[][]} On a grid, a press is one move, however soon it comes after the last. */
  const steps = [];
  let waited = 0;
  return {
    help: walkingHelp,
    feel(controls, seconds) {
      wish = arrowsOf(controls);
      for (const tap of onGrid && steps.length < 3 ? controls.taps : []) {
        const step = [Number(RIGHT.includes(tap)) - Number(LEFT.includes(tap)), Number(DOWN.includes(tap)) - Number(UP.includes(tap))];
        if (step[0] || step[1]) steps.push(step);
      }
      heldFor = controls.taps.length > 0 ? 0 : heldFor + seconds;
      if (onGrid && heldFor < 0.22) wish = [0, 0];
      for (const pointer of controls.pointers.values()) {
        const way = pointedWay(pointer, view);
        if (Math.hypot(...way) > 0.2) wish = way;
      }
      waited += seconds;
    },
    input({ heading }) {
      const [x, y] = steps[0] ?? wish;
      const turn = x || y ? turnBetween(heading, headingOf([x, y])) : 0;
      return inputOf(x, y, onGrid ? turn : clamp(turn, -36, 36));
    },
    after({ rested }) {
      // A step that has not been taken in the time of a move is into a wall.
      if (steps.length === 0 || rested === 0 || waited > 1 / rules.speed + 0.06) {
        steps.shift();
        waited = 0;
      }
    },
  };
}
