// Towers, as the pages take a game.
import { arrowsOf, moveOf, stickOf, walkingHelp } from "../../playback/walking.js";
import { showBelief } from "./belief.js";
import { createFieldView } from "./field.js";

/** @param {import("../../playback/types.js").Struct} rules */
function explain({ lights, press_time: seconds }) {
  return `You are the blue dot. Stay in a tower's circle for ${seconds} seconds to turn on ${lights > 1 ? `one of its ${lights} lights` : "its light"}, `
    + "and light all four towers to win. The robot wins if it reaches one that is not fully lit: get in front of it, and it backs off. ";
}

/** @type {import("../../playback/types.js").Game} */
export const game = {
  about: "Light four towers, while a robot tries to knock one down. The adaptive robot matches its speed to yours.",
  views: { above: "From above", mind: "With the robot's mind" },
  createView: createFieldView,
  createPilot(scene, name, view) {
    let wish = [0, 0];
    return {
      help: (touch) => explain(scene.rules) + walkingHelp(touch),
      feel(controls) {
        wish = arrowsOf(controls);
        // Full speed until the pointer is near enough to stop at.
        for (const pointer of controls.pointers.values()) {
          wish = pointer.touch ? stickOf(pointer) : (view.towards?.(pointer.x, pointer.y) ?? wish).map((part) => part * 5 / scene.rules.speed);
        }
      },
      input: () => moveOf(wish[0], wish[1]),
    };
  },
  describe({ rules }, { towers }) {
    const lit = towers.reduce((/** @type {number} */ sum, /** @type {{lit: number}} */ tower) => sum + tower.lit, 0);
    return `${lit} of ${rules.lights * towers.length} lights`;
  },
  ending: ({ winner }) => ["You won", "The robot won"][winner] ?? "A draw",
  reveal: showBelief,
};
