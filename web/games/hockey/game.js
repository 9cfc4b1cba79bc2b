// Hockey, as the pages take a game.
import { clamp } from "../../playback/maths.js";
import { resultText, scoreText } from "../../playback/score.js";
import { arrowsOf, moveOf } from "../../playback/walking.js";
import { createTableView } from "./table.js";

/** @type {import("../../playback/types.js").Game} */
export const game = {
  about: "Air hockey, against a bot.",
  views: { above: "From above", mind: "With the bots' primitives" },
  createView: createTableView,
  createPilot({ rules }, name, view) {
    /** @type {number[] | undefined} */
    let place;
    let keys = [0, 0];
    return {
      followsFinger: true,
      help: (touch) => `Yours is the blue paddle, and it follows ${touch ? "your finger" : "the mouse"}. Hit the puck into the far goal, `
        + `and keep it out of yours. The first to ${rules.points} wins.${touch ? "" : " Esc pauses."}`,
      feel(controls) {
        place = controls.spot ? view.placeAt?.(...controls.spot) : undefined;
        keys = arrowsOf(controls);
      },
      input(state) {
        const steps = rules.tick_rate / rules.paddle_speed;
        if (!place) return moveOf(keys[0] * 0.6, keys[1] * 0.6);
        // Beyond its half, the paddle slides along the edge at full speed.
        const [x, y] = [clamp(place[0], 0, rules.width), clamp(place[1], rules.length / 2, rules.length)];
        return moveOf((x - state["paddle.x"]) * steps, (y - state["paddle.y"]) * steps);
      },
      preview: (shown, latest) => ({ ...shown, "paddle.x": latest["paddle.x"], "paddle.y": latest["paddle.y"] }),
    };
  },
  describe: (scene, seen) => scoreText(seen.points, seen.opponent_points),
  ending: (state) => resultText(state.points, state.opponent_points),
};
