// Soccer, as the pages take a game. It waits for the person's move.
import { resultText, scoreText } from "../../playback/score.js";
import { DOWN, LEFT, RIGHT, UP } from "../../playback/walking.js";
import { createPitchView } from "./pitch.js";

/** @typedef {import("../../playback/types.js").Struct} Struct */

const COMPASS = [["nw", "n", "ne"], ["w", "stay", "e"], ["sw", "s", "se"]];
const KEYS_TOWARDS = [[[...RIGHT, "KeyE", "KeyC"], [...LEFT, "KeyQ", "KeyZ"]], [[...DOWN, "KeyZ", "KeyC"], [...UP, "KeyQ", "KeyE"]]];
const MOVING_KEYS = ["Space", "KeyX", "Press", ...KEYS_TOWARDS.flat(2)];
/** A press waits this long for a second key, which makes a diagonal; and repeats if it is held for longer. */
const [CHORD_SECONDS, REPEAT_SECONDS] = [0.05, 0.3];

/**
 * @param {string[]} codes
 * @param {number[] | undefined} place That was pressed.
 * @param {Struct} state
 */
function moveFor(codes, place, state) {
  if (codes.includes("Space")) return "kick";
  const { x, y } = state.team[state.mover];
  const any = (/** @type {string[]} */ keys) => Number(keys.some((key) => codes.includes(key)));
  const pressed = codes.includes("Press") && place?.map(Math.floor);
  const [across, down] = pressed ? [pressed[0] - x, pressed[1] - y] : KEYS_TOWARDS.map(([more, less]) => any(more) - any(less));
  const onBall = x + across === state["ball.x"] && y + down === state["ball.y"] && state["ball.flight"] === 0;
  return onBall && Math.max(Math.abs(across), Math.abs(down)) === 1 ? "kick" : COMPASS[Math.sign(down) + 1][Math.sign(across) + 1];
}

/** @type {import("../../playback/types.js").Game} */
export const game = {
  about: "Soccer on a grid, against a bot. The teams take turns, so you can think.",
  views: { above: "From above" },
  createView: createPitchView,
  createPilot(scene, name, view) {
    /** @type {string[][]} */
    const waiting = [];
    /** @type {string[]} */
    let held = [];
    /** @type {number[] | undefined} */
    let place;
    let sincePress = Infinity;
    return {
      followsFinger: true,
      help: (touch) => "You are blue, and attack the goal on the right. The game waits for each of your moves. "
        + (touch ? "Tap a cell to step towards it, the ball beside you to kick it away from you, or yourself to wait."
          : "Step with the arrows, or Q, W, E, A, D, Z, S and C, or click a cell. Space, or a step into the ball, kicks it "
            + "away from you. X waits. Esc pauses."),
      feel({ taps, keys, pointers, spot }, seconds) {
        const pressed = taps.filter((code) => MOVING_KEYS.includes(code));
        held = [...keys, ...(pointers.size > 0 ? ["Press"] : [])].filter((code) => MOVING_KEYS.includes(code));
        place = spot ? view.placeAt?.(...spot) : place;
        sincePress += seconds;
        if (pressed.length === 0) return;
        if (sincePress < CHORD_SECONDS && waiting.length > 0) waiting[waiting.length - 1].push(...pressed);
        else if (waiting.length < 3) waiting.push([...held, ...pressed]);
        sincePress = 0;
      },
      input(state) {
        if (!state.our_turn) return { move: "stay" };
        const codes = waiting.length > Number(sincePress < CHORD_SECONDS) ? waiting.shift() : sincePress > REPEAT_SECONDS ? held : [];
        return codes?.length ? { move: moveFor(codes, place, state) } : null;
      },
      preview: (shown, latest) => latest,
    };
  },
  describe: (scene, seen) => scoreText(seen.goals, seen.opponent_goals),
  turnsLeft: ({ rules }, { turn }) => Math.ceil((rules.turns - turn) / 2),
  ending: (state) => resultText(state.goals, state.opponent_goals),
  givingUp: { move: "stay", give_up: true },
};
