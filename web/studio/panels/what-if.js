// Trying edits that touch no file.
import { button } from "../../play/widgets.js";
import { element } from "../../playback/dom.js";
import { createPart, createToolRow, listOf, noteOf, onFloor } from "../parts.js";

/** @param {import("../types.js").Studio} studio */
export function createWhatIfPanel(studio) {
  /** @param {object} edit */
  const attempt = async (edit) => (await studio.act("try", edit, "Making the edit")) && studio.take(null);

  /** @param {import("../types.js").Pointed} pointed */
  function pickUp({ marker }) {
    if (!marker) studio.complain("Click the sign of a key, a target, an exit or the start.");
    else studio.take({ name: "Move a thing", hint: `Click the new place for ${marker.name}.`, mark: marker.at, click: onFloor(studio, (at) => attempt({ kind: "move", thing: marker.thing, at })) });
  }

  const row = createToolRow(studio, {
    "Open a wall": () => ({ hint: "Click a wall that has floor on both sides.", click: ({ surface }) => attempt({ kind: "open", at: surface }) }),
    "Shut a door or a way": () => ({ hint: "Click a door, a doorway or a corridor.", click: onFloor(studio, (at) => attempt({ kind: "shut", at })) }),
    "Move a thing": () => ({ hint: "Click a key, a target, an exit or the start.", click: pickUp }),
  });

  const outcome = createPart((/** @type {import("../types.js").State["what_if"]} */ tried) => (tried ? [
    element("h3", {}, tried.edits.length > 1 ? "The edits" : "The edit"), listOf(tried.edits.map(({ words }) => `${words}.`)),
    element("div", { className: "change" }, element("h3", {}, "What that changes"),
      tried.changes.length > 0 ? listOf(tried.changes) : noteOf("The same bots are playing it\u2026")),
    noteOf("A further edit goes on top of this. To keep one, make it in your editor and save."),
  ] : []));

  const back = button("Back to the level as it is", () => studio.act("drop", {}, "Going back"));
  return {
    node: element("div", {}, element("p", {}, "Try an edit. The same bots play it on the same seeds, and no file is touched."), row.node, outcome.node, back),
    update() {
      row.update(Boolean(studio.state.results));
      outcome.update(studio.state.what_if);
      back.hidden = !studio.state.what_if;
    },
  };
}
