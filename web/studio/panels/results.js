// What the bots found: the forecast, what has changed, the findings, and an edit that would help.
import { button } from "../../play/widgets.js";
import { element } from "../../playback/dom.js";
import { sentenceOf } from "../api.js";
import { createPart, listOf, noteOf } from "../parts.js";
import { watchBot } from "../watching.js";

/** @typedef {import("../types.js").State} State */

/** @param {import("../types.js").Studio} studio */
export function createResultsPanel(studio) {
  const forecast = createPart((/** @type {string[] | null} */ lines) => {
    if (!lines) return [element("p", {}, "Bots play as soon as the level has a start, and something to find.")];
    return lines.map((line, i) => (i === 0 ? element("p", { className: "forecast" }, element("b", {}, line)) : noteOf(line)));
  });

  const changes = createPart((/** @type {State["changes"]} */ lines) => (lines !== true && lines.length === 0 ? []
    : [element("div", { className: "change" }, element("h3", {}, "What changed"), lines === true ? noteOf("The same bots are playing the new version\u2026") : listOf(lines))]));

  const findings = createPart((/** @type {{found: import("../types.js").Finding[], done: boolean} | null} */ shown) => {
    if (!shown) return [];
    const items = shown.found.map((finding, i) => {
      const letter = String.fromCharCode(65 + i);
      return element("li", {}, element("span", { className: "letter" }, letter),
        element("div", {}, element("b", {}, `${finding.heading}. `), `${finding.sentence} `,
          Object.assign(button("Show", () => studio.show(finding), true), { ariaLabel: `Show finding ${letter}` }), " ",
          Object.assign(button("Watch", () => watchBot(studio, finding.run, finding.time, `${letter}. ${finding.sentence}`), true), { ariaLabel: `Watch finding ${letter}` })));
    });
    return [element("h3", {}, "Findings"),
      items.length > 0 ? element("ol", { className: "findings" }, ...items) : noteOf(shown.done ? "Nothing stands out from chance." : "None so far.")];
  });

  const suggestion = createPart((/** @type {State["suggestion"]} */ found) => {
    if (!found) return [];
    const show = async () => (await studio.act("try", { kind: "suggested" }, "Making the edit")) && studio.open("What if");
    return [element("h3", {}, "An edit to try"), found.done ? element("p", {}, found.sentence) : noteOf("Bots are trying simple edits near the worst findings\u2026"),
      ...(found.helps ? [listOf(found.changes), button("Try this edit", show)] : found.done ? [button("Try one of your own", () => studio.open("What if"), true)] : [])];
  });

  const answers = createPart((/** @type {{lines: string[], caveat: string} | null} */ shown) => (shown
    ? [element("h3", {}, "The bots"), listOf(shown.lines), element("p", { className: "caveat" }, shown.caveat)] : []));

  // The studio's own messages put the name of a choice in curly quotes.
  const warningsOf = (/** @type {string[]} */ lines) => (lines.length === 0 ? [] : [element("h3", {}, "Warnings"), listOf(lines.map(sentenceOf)),
    ...(lines.some((line) => line.includes("\u201c")) ? [button("Make these choices under Set up", () => studio.open("Set up"), true)] : [])]);
  const [obstacles, warnings] = [createPart(warningsOf), createPart(warningsOf)];

  return {
    node: element("div", {}, forecast.node, obstacles.node, changes.node, findings.node, suggestion.node, answers.node, warnings.node),
    update() {
      const { results, what_if: whatIf } = studio.state;
      forecast.update(results && results.forecast);
      changes.update(whatIf ? [] : studio.state.changes);
      findings.update(results && { found: results.findings, done: results.runs.length === results.wanted });
      suggestion.update(studio.state.suggestion);
      answers.update(results && { lines: [...results.answers, ...results.proof], caveat: results.caveat });
      const isBlocked = results?.can_be_finished === false;
      obstacles.update(isBlocked ? studio.state.warnings : []);
      warnings.update(isBlocked ? [] : studio.state.warnings);
    },
  };
}
