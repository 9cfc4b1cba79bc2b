// Placing the start, targets, keys, doors and regions with a click.
import { button } from "../../play/widgets.js";
import { element } from "../../playback/dom.js";
import { createPart, createToolRow, noteOf, onFloor } from "../parts.js";

/** @param {import("../types.js").Studio} studio */
export function createPlacesPanel(studio) {
  const colours = ["red", "blue", "green", "yellow", "purple", "gold", "silver"];
  const keyName = element("input", { value: colours[0], maxLength: 60 });
  keyName.setAttribute("list", "key-names");
  const keyField = element("label", { className: "field" }, "The key's name, which pairs it with its doors", keyName,
    element("datalist", { id: "key-names" }, ...colours.map((colour) => new Option(colour))));
  const regionName = element("input", { placeholder: "Great hall", maxLength: 60 });
  const regionField = element("label", { className: "field" }, "The region's name, which findings will use", regionName);

  /**
   * A level that had no start is likely to need a target next.
   * @param {string} kind
   * @param {object} more
   */
  async function place(kind, more) {
    const lacked = studio.state.lacks;
    if (!(await studio.act("place", { kind, ...more }, `Placing the ${kind}`))) return;
    studio.take(studio.state.lacks === "target" ? { name: "Target", ...tools.Target() } : null);
    if (lacked && studio.state.results) studio.open("Results");
  }

  /** @type {(kind: string, hint: string, field?: HTMLInputElement) => () => Omit<import("../types.js").Tool, "name">} */
  const pointTool = (kind, hint, field) => () => ({ hint, click: onFloor(studio, (at) => place(kind, { at, name: field?.value.trim() ?? "" })) });

  /** @type {(at: number[]) => import("../types.js").Tool} */
  const secondCorner = (at) => ({ name: "Region", hint: "Click the region's opposite corner.", mark: at,
    click: ({ surface }) => place("region", { at, to: surface, name: regionName.value.trim() }) });

  const tools = {
    Start: pointTool("start", "Click where players start."),
    Target: pointTool("target", "Click where there is something that players must find."),
    Exit: pointTool("exit", "Click where players leave, once they have found every target."),
    Key: pointTool("key", "Click where the key lies.", keyName),
    Door: pointTool("door", "Click a doorway or a corridor. The door reaches from wall to wall.", keyName),
    Region: () => ({ hint: "Name the region, and click one of its corners.",
      click: (/** @type {import("../types.js").Pointed} */ { surface }) => studio.take(secondCorner(surface)) }),
  };
  const row = createToolRow(studio, tools);

  const likely = createPart((/** @type {import("../types.js").LevelView["likely"]} */ offers) => (offers.length === 0 ? [] : [
    element("h3", {}, offers[0].kind === "start" ? "Or start in one of the largest areas" : "Or take this one"),
    element("ol", { className: "rows" }, ...offers.map((offer, i) => element("li", {}, element("span", {}, `${i + 1}. ${offer.words}`),
      Object.assign(button("Show", () => studio.show(offer), true), { ariaLabel: `Show place ${i + 1}` }),
      Object.assign(button("Use", () => place(offer.kind, { at: offer.at })), { ariaLabel: `Use place ${i + 1}` }))))]));

  const placed = createPart((/** @type {Pick<import("../types.js").Choices, "places" | "file">} */ { places, file }) => [
    element("h3", {}, "Placed so far"),
    element("ul", { className: "rows" }, ...places.map(({ kind, name, at }, i) => {
      const words = `${kind}${name ? ` \u201c${name}\u201d` : ""} at ${at}`;
      const remove = () => studio.act("remove", { place: i }, `Removing the ${kind}`);
      return element("li", {}, element("span", {}, words), Object.assign(button("Remove", remove, true), { ariaLabel: `Remove the ${words}` }));
    })),
    noteOf(`What you place is saved to ${file}, where every command finds it. The level's own file is never written.`)]);

  const reachNote = noteOf("A scene keeps only the floor that can be reached from its start. If too little is left, undo, and start elsewhere.");
  let wasLacking = "";
  return {
    node: element("div", {}, element("p", {}, "Choose a thing, and then click on the map."), row.node, reachNote, keyField, regionField, likely.node, placed.node),
    update() {
      const { lacks, choices: { places, file } } = studio.state;
      const isNew = lacks !== wasLacking;
      wasLacking = lacks;
      if (isNew && lacks && !studio.state.problem) {
        studio.open("Place");
        studio.take(lacks === "start" ? { name: "Start", ...tools.Start() } : { name: "Target", ...tools.Target() });
      }
      row.update(Boolean(studio.view));
      reachNote.hidden = !studio.view?.is_scene || !lacks;
      keyField.hidden = !["Key", "Door"].includes(studio.tool?.name ?? "");
      regionField.hidden = studio.tool?.name !== "Region";
      likely.update(studio.view?.likely ?? []);
      placed.update({ places, file });
    },
  };
}
