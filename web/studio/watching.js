// Watching a run, and playing one.
import { game } from "../games/explore/game.js";
import { playOnStage } from "../play/stage.js";
import { button } from "../play/widgets.js";
import { element } from "../playback/dom.js";
import { readStruct } from "../playback/fields.js";
import { createPlayback } from "../playback/playback.js";
import { call, wordsFor } from "./api.js";

/** @typedef {{states: number[][], seconds: number, finished: boolean}} OwnRun Each state has its time in front. */

/**
 * A move of more than any walk is a teleport, and breaks the line.
 * @param {import("./types.js").LevelView} view
 * @param {number[][]} states
 */
export function pathOf({ scene: { state_fields: fields, rules } }, states) {
  const places = states.map((row) => readStruct(fields, row, { at: 1 })).map((state) => [state["position.x"], state["position.y"], state.z]);
  return places.map(([x, y, z], i) => {
    const before = Math.max(i - 1, 0);
    return [x, y, z, Number(Math.hypot(x - places[before][0], y - places[before][1]) > 1.5 + 2 * rules.speed * (states[i][0] - states[before][0]))];
  });
}

/**
 * @param {import("./types.js").Studio} studio
 * @param {number[][]} states
 * @param {number} from In seconds.
 * @param {string} caption
 */
export function watchStates({ view }, states, from, caption) {
  if (!view) return;
  const dialog = element("dialog", { ariaLabel: "A run", onclose: () => dialog.remove() },
    element("p", { className: "buttons" }, element("span", {}, caption), button("Close", () => dialog.close(), true)),
    createPlayback({ ...game, views: { above: "From above", "first-person": "Through its eyes" } }, { ...view.scene, view: "above", states }, { from }));
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {import("./types.js").Studio} studio
 * @param {number} run
 * @param {number} from
 * @param {string} caption
 */
export async function watchBot(studio, run, from, caption) {
  try {
    watchStates(studio, await call("run", { view: studio.state.view, run }), from, caption);
  } catch (error) {
    studio.complain(wordsFor(error));
  }
}

/**
 * Null if it was left before the start.
 * @param {import("./types.js").Studio} studio
 * @param {string} viewName
 */
export async function playYourself(studio, viewName) {
  const [card, page, opener] = [element("div"), [...document.body.children], document.activeElement];
  /** @type {OwnRun} */
  const run = { states: [], seconds: 0, finished: false };
  try {
    const { scene, fields } = await call("play", { view: studio.state.view });
    for (const node of page) node.toggleAttribute("inert", true);
    document.body.append(card);
    await playOnStage(card, game, { scene, fields, seed: 1, step: { view: viewName, title: `Play ${scene.level_name}` } }, (match) => {
      run.states.push([0, ...match.row()]);
      return {
        wayOut: "Back to the studio",
        add() {
          [run.seconds, run.finished] = [match.ticks * match.tick, match.status() === "finished"];
          run.states.push([run.seconds, ...match.row()]);
        },
      };
    });
  } catch (error) {
    studio.complain(wordsFor(error));
  } finally {
    card.remove();
    for (const node of page) node.toggleAttribute("inert", false);
    if (opener instanceof HTMLElement) opener.focus();
  }
  return run.seconds > 0 ? run : null;
}
