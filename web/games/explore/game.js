// Explore, as the pages take a game.
import { createViewFromAbove } from "./above.js";
import { createFirstPersonView } from "./first-person.js";
import { createFirstPersonPilot, createPilotFromAbove } from "./pilots.js";

/** @type {import("../../playback/types.js").Game} */
export const game = {
  views: { "first-person": "First person", above: "From above" },
  createView: (canvas, scene, view) => (view === "above" ? createViewFromAbove : createFirstPersonView)(canvas, scene),
  createPilot: (scene, name, view) => (name === "above" ? createPilotFromAbove(scene, view) : createFirstPersonPilot()),
  describe(scene, { targets_left: left, keys }) {
    const all = scene.level.split("\nrelief\n")[0].split("T").length - 1;
    const parts = all > 0 ? [`Found ${all - left} of ${all}`] : [];
    if (keys.length > 0) parts.push(keys.length === 1 ? "1 key" : `${keys.length} keys`);
    if (left === 0 && scene.level.includes("\nexit ")) parts.push("Go to the blue exit");
    return parts.join(" \u00b7 ");
  },
};
