// Explore, as the pages take a game.
import { penOf } from "../../playback/canvas.js";
import { createViewFromAbove } from "./above.js";
import { createCollectingRing } from "./collecting.js";
import { createFirstPersonView } from "./first-person.js";
import { createViewInDepth } from "./in-depth.js";
import { NO_LOGIC, mapOf } from "./logic.js";
import { createMinimap } from "./minimap.js";
import { createFirstPersonPilot, createPilotFromAbove } from "./pilots.js";

/** @type {import("../../playback/types.js").Game["createView"]} */
function createView(canvas, scene, name) {
  const [{ rules, scenery }, above] = [scene, name === "above"];
  const view = above ? createViewFromAbove(canvas, scene) : scenery ? createViewInDepth(canvas, scene, scenery) : createFirstPersonView(canvas, scene);
  // From above, a known layout is the view itself.
  const map = (above ? rules.minimap && !rules.layout_known : rules.minimap || rules.layout_known) ? createMinimap(penOf(canvas), scene) : null;
  const drawRing = rules.find_time > 0 ? createCollectingRing(penOf(canvas), scene) : null;
  return {
    ...view,
    note: rules.minimap ? map?.note : undefined,
    draw(moment) {
      view.draw(moment);
      if (moment.seat || !above) map?.draw(moment);
      drawRing?.(moment);
    },
  };
}

/** @type {import("../../playback/types.js").Game} */
export const game = {
  about: "Find the targets in a place that you do not know.",
  views: { "first-person": "First person", above: "From above" },
  createView,
  createPilot: (scene, name, view) => (name === "above" ? createPilotFromAbove(scene, view) : createFirstPersonPilot(scene)),
  describe(scene, observation) {
    const { targets_left: left, keys, collecting, health, fighting, at_hand: atHand } = observation;
    if (health === 0) return "You died";
    const kinds = scene.scenery?.things.map(({ kind }) => kind);
    const all = kinds ? kinds.filter((kind) => kind === "target").length : (scene.level.match(/^[#.ST-]+$/gm) ?? []).join("").split("T").length - 1;
    const parts = all > 0 ? [`Found ${all - left} of ${all}`] : [];
    if (collecting > 0) parts.push("Collecting\u2026");
    if (keys.length > 0) parts.push(keys.length === 1 ? "1 key" : `${keys.length} keys`);
    if (left === 0 && (kinds?.includes("exit") ?? scene.level.includes("\nexit "))) parts.push("Go to the blue exit");
    // By tenths, as the line flashes whenever it changes.
    if (health < scene.rules.health) parts.push(`Health ${10 * Math.ceil((10 * health) / scene.rules.health)}%`);
    if (fighting || atHand.length > 0) parts.push(fighting ? "Hold Use to fight" : "Use works this");
    const map = mapOf(scene.logic ?? NO_LOGIC, observation);
    if (map) parts.unshift(map.name);
    return parts.join(" \u00b7 ");
  },
};
