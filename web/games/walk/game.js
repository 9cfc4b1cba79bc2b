// Walk, as the pages take a game.
import { clamp, headingOf, radiansOf, rounded, turnBetween } from "../../playback/maths.js";
import { arrowsOf, moveOf, pointedWay } from "../../playback/walking.js";
import { createWalkView } from "./view.js";

/** @type {import("../../playback/types.js").Game} */
export const game = {
  about: "Reach the targets by way of stairs, ladders, lifts and jumps, seen from above.",
  views: { above: "From above", close: "Close up" },
  createView: createWalkView,
  createPilot(scene, name, view) {
    let [wish, jump, crouch] = [[0, 0], false, false];
    return {
      help: (touch) => `Reach the green targets. ${scene.scenery ? "You see one storey at a time. " : "Darker floor is higher, and a thick line is a drop. "}`
        + (touch ? "Slide a finger the way that you want to walk. Tap a second finger to jump, and hold it to crouch."
          : "Walk with the arrow keys or W, A, S and D, or hold the mouse where you want to go. Space jumps, C crouches, and Esc pauses."),
      feel(controls) {
        const [pointer, second] = controls.pointers.values();
        const way = !pointer ? [0, 0] : pointedWay(pointer, view);
        wish = Math.hypot(...way) > 0.2 ? way : arrowsOf(controls);
        jump ||= controls.taps.includes("Space") || (second !== undefined && controls.taps.includes("Press"));
        crouch = controls.keys.has("KeyC") || second !== undefined;
      },
      input({ heading }) {
        const off = turnBetween(heading, headingOf(wish));
        const [speed, angle] = [Math.hypot(...wish), radiansOf(off)];
        const turn = speed > 0 ? rounded(clamp(off, -30, 30), 2) : 0;
        const input = { ...moveOf(speed * Math.cos(angle), speed * Math.sin(angle)), turn, jump, crouch: crouch && !jump };
        jump = false;
        return input;
      },
      // A teleport is not drawn as a dash across the level.
      preview: (shown, latest) => (Math.hypot(shown["position.x"] - latest["position.x"], shown["position.y"] - latest["position.y"]) > (scene.scenery?.pace ?? 1) ? latest : shown),
    };
  },
  describe: (scene, { targets_left: left }) => (left > 0 ? `Targets left: ${left}` : "Go to the blue exit"),
};
