// Marble, as the pages take a game.
import { clamp, rounded } from "../../playback/maths.js";
import { arrowsOf, stickOf } from "../../playback/walking.js";
import { createMazeView, readMaze } from "./maze.js";

/** @type {import("../../playback/types.js").Game} */
export const game = {
  about: "Tilt a board to roll a ball past its holes.",
  views: { above: "From above" },
  createView: createMazeView,
  createPilot(scene, name, view) {
    const [size] = readMaze(scene.level).size;
    let tilt = [0, 0];
    /** @type {number[] | undefined} The board is level with the mouse where it was at the start. */
    let level;
    return {
      help: (touch) => "Tilt the board to roll the ball to the green ring, past the holes. "
        + (touch ? "Slide a finger the way that it should slope." : "Move the mouse the way that it should slope, or use the arrow keys. Esc pauses."),
      feel(controls) {
        const finger = [...controls.pointers.values()].find((pointer) => pointer.touch);
        const place = controls.spot && !matchMedia("(hover: none)").matches ? view.placeAt?.(...controls.spot) : undefined;
        level = place && (level ?? place);
        const from = level;
        tilt = finger ? stickOf(finger).map((part) => 0.6 * part)
          : place && from ? place.map((part, i) => (part - from[i]) / (0.4 * Math.max(...size)))
          : arrowsOf(controls).map((part) => 0.45 * part);
      },
      input() {
        const [x, y] = tilt.map((part) => rounded(clamp(part, -1, 1), 3));
        return { "tilt.x": x, "tilt.y": y };
      },
    };
  },
  describe: (scene) => scene.level_name,
  ending: ({ depth }) => (depth > 0 ? "The ball fell in" : undefined),
};
