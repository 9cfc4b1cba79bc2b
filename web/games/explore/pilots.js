// From keys, mouse and touch to explore's input.
import { clamp, headingOf, radiansOf, rounded, turnBetween } from "../../playback/maths.js";
import { DOWN, LEFT, RIGHT, UP, arrowsOf, axisOf, moveOf, pointedWay, stickOf, walkingHelp } from "../../playback/walking.js";

/** @typedef {import("../../playback/types.js").Pilot} Pilot */

const [DEGREES_A_SECOND, DEGREES_A_PIXEL] = [130, 0.14];
const STEEPEST_LOOK = 80;
const USE = { label: "Use", code: "KeyE" };

/**
 * @param {number} x
 * @param {number} y
 * @param {number} turn
 */
function inputOf(x, y, turn) {
  return { ...moveOf(x, y), turn: rounded(clamp(turn, -180, 180), 2) };
}

/**
 * Space, or a quick tap of a finger while another may be walking.
 * @param {import("./scenery.js").Scenery} [scenery]
 */
function createJumper(scenery) {
  let wanted = false;
  return {
    help: (/** @type {boolean} */ touch) => (!scenery?.jumps ? "" : touch ? " Tap to jump." : " Space jumps."),
    /** @type {Pilot["feel"]} */
    feel({ keys, taps }) {
      wanted ||= keys.has("Space") || taps.includes("Space") || taps.includes("Tap");
    },
    take() {
      const jump = wanted && Boolean(scenery?.jumps);
      wanted = false;
      return { jump };
    },
  };
}

/**
 * The input `use` is on while its key or its button is held, and for one tick at least.
 * @param {import("./logic.js").Logic} [logic]
 */
function createUser(logic) {
  let [held, pressed] = [false, false];
  return {
    button: logic?.usable ? USE : undefined,
    help: (/** @type {boolean} */ touch) => (logic?.usable ? ` ${touch ? "Use" : "E"} presses a switch, tries a wall, or fights.` : ""),
    /** @type {Pilot["feel"]} */
    feel({ keys, taps }) {
      held = keys.has(USE.code);
      pressed ||= taps.includes(USE.code);
    },
    take() {
      const use = (held || pressed) && Boolean(logic?.usable);
      pressed = false;
      return { use };
    },
  };
}

/**
 * A teleport is not drawn as a dash through the walls.
 * @param {import("../../playback/types.js").Struct} shown
 * @param {import("../../playback/types.js").Struct} latest
 * @param {import("./scenery.js").Scenery} [scenery]
 */
function withoutDash(shown, latest, scenery) {
  const gap = Math.hypot(shown["position.x"] - latest["position.x"], shown["position.y"] - latest["position.y"]);
  return scenery && gap > scenery.speed / 10 ? latest : shown;
}

/**
 * @param {import("../../playback/types.js").Scene} scene
 * @returns {Pilot}
 */
export function createFirstPersonPilot({ scenery, logic }) {
  const [jumper, user, look] = [createJumper(scenery), createUser(logic), scenery ? "look" : "turn"];
  let [ahead, aside, turn, pitch] = [0, 0, 0, 0];
  let played = true;
  return {
    capturesMouse: true,
    button: user.button,
    help: (touch) => (touch ? `Slide your left thumb to walk, and your right thumb to ${look}.${jumper.help(touch)}${user.help(touch)}`
      : `Walk with W, A, S and D, and ${look} with the mouse. Or use the arrow keys${scenery ? ", with R and F to look up and down" : ""}.`
        + `${jumper.help(touch)}${user.help(touch)} Esc pauses.`),
    feel(controls, seconds) {
      const wish = [axisOf(controls, ["KeyD"], ["KeyA"]), axisOf(controls, DOWN, UP)];
      turn += axisOf(controls, user.button ? ["ArrowRight"] : ["ArrowRight", "KeyE"], ["ArrowLeft", "KeyQ"]) * DEGREES_A_SECOND * seconds;
      turn += controls.looked * DEGREES_A_PIXEL;
      pitch += (axisOf(controls, ["KeyR", "PageUp"], ["KeyF", "PageDown"]) * DEGREES_A_SECOND * seconds) / 2;
      pitch += controls.raised * DEGREES_A_PIXEL;
      for (const pointer of controls.pointers.values()) {
        if (pointer.touch && pointer.left) stickOf(pointer).forEach((part, i) => (wish[i] += part));
        else [turn, pitch] = [turn + pointer.dragged * 2.5 * DEGREES_A_PIXEL, pitch + pointer.raised * 2.5 * DEGREES_A_PIXEL];
      }
      pitch = clamp(pitch, -STEEPEST_LOOK, STEEPEST_LOOK);
      jumper.feel(controls, seconds);
      user.feel(controls, seconds);
      if (played || wish[0] || wish[1]) [aside, ahead, played] = [wish[0], -wish[1], false];
    },
    input({ heading }) {
      const angle = radiansOf(heading + turn);
      const input = inputOf(ahead * Math.cos(angle) - aside * Math.sin(angle), ahead * Math.sin(angle) + aside * Math.cos(angle), turn);
      turn -= input.turn;
      played = true;
      return { ...input, ...jumper.take(), ...user.take() };
    },
    // The head turns at once, and does not wait for the next tick. The game never learns of its pitch.
    preview: (shown, latest) => ({ ...withoutDash(shown, latest, scenery), heading: latest.heading + turn, pitch }),
  };
}

/**
 * @param {import("../../playback/types.js").Scene} scene
 * @param {import("../../playback/types.js").View} view
 * @returns {Pilot}
 */
export function createPilotFromAbove({ rules, scenery, logic }, view) {
  const [jumper, user] = [createJumper(scenery), createUser(logic)];
  const onGrid = rules.move === "grid";
  let [wish, heldFor] = [[0, 0], 0];
  /** @type {number[][]} On a grid, a press is one move, however soon it comes after the last. */
  const steps = [];
  let waited = 0;
  return {
    button: user.button,
    help: (touch) => walkingHelp(touch) + jumper.help(touch) + user.help(touch),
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
      jumper.feel(controls, seconds);
      user.feel(controls, seconds);
    },
    input({ heading }) {
      const [x, y] = steps[0] ?? wish;
      const turn = x || y ? turnBetween(heading, headingOf([x, y])) : 0;
      return { ...inputOf(x, y, onGrid ? turn : clamp(turn, -36, 36)), ...jumper.take(), ...user.take() };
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
