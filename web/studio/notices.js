// What the studio is doing, and what stands in its way.
import { button } from "../play/widgets.js";
import { element } from "../playback/dom.js";
import { sentenceOf } from "./api.js";
import { createPart } from "./parts.js";

/** @param {import("./types.js").State} state */
export function progressOf({ saving, results, lacks, file }) {
  if (saving) return "A file has changed. Reading it\u2026";
  if (!results) return lacks ? `The level needs a ${lacks}.` : "The level cannot be played yet.";
  const played = results.runs.length;
  return played < results.wanted ? `Bots are playing: ${played} of ${results.wanted} runs.` : `${played} bot runs. Save ${file} to play it again.`;
}

/** @param {import("./types.js").Studio} studio */
export function createNotices(studio) {
  /** @type {(kind: string, ...content: (string | Node)[]) => HTMLElement} */
  const noticeOf = (kind, ...content) => element("p", { className: `notice ${kind}` }, ...content);
  const part = createPart((/** @type {{unfit: string, problem: string, edited: boolean}} */ { unfit, problem, edited }) => [
    ...(unfit ? [noticeOf("bad", element("b", {}, "This is the last version that could be played. "), `The files as they are now cannot. ${sentenceOf(unfit)} `,
      button("Show them as they are", () => studio.act("reload", { level: studio.state.choices.level }, "Reading the level"), true))] : []),
    ...(problem && !unfit ? [noticeOf("bad", `${sentenceOf(problem)} `, button("Set up", () => studio.open("Set up"), true))] : []),
    ...(edited ? [noticeOf("edited", element("b", {}, "What if. "), "The map and the results show edits that are not in the file. ",
      button("Drop them", () => studio.act("drop", {}, "Going back"), true))] : [])]);
  part.node.role = "alert";
  return {
    node: part.node,
    update: () => part.update({ unfit: studio.state.unfit, problem: studio.state.problem, edited: Boolean(studio.state.what_if) }),
  };
}
