// Every run on one line of time, to watch any of them; and the designer's own among them.
import { button } from "../../play/widgets.js";
import { clockText, element } from "../../playback/dom.js";
import { call, wordsFor } from "../api.js";
import { createPart, menuOf, noteOf } from "../parts.js";
import { pathOf, playYourself, watchBot, watchStates } from "../watching.js";

const PATHS_SHOWN = 8;

/** @typedef {import("../types.js").Results["runs"]} Runs */

/**
 * @param {Runs} runs
 * @param {number | null} own The designer's time.
 * @param {(run: number) => void} choose
 */
function stripOf(runs, own, choose) {
  const longest = runs.reduce((most, { seconds }) => Math.max(most, seconds ?? 0), Math.max(own ?? 0, 1));
  /** @type {(dot: HTMLElement, seconds: number) => HTMLElement} */
  const placed = (dot, seconds) => {
    dot.style.left = `${(100 * seconds) / longest}%`;
    return dot;
  };
  const dots = runs.flatMap(({ seconds }, run) => {
    if (seconds === null) return [];
    const dot = placed(element("i", { title: `Run ${run + 1}: ${clockText(seconds)}`, onclick: () => choose(run) }), seconds);
    // Spread out by the golden ratio, so that few cover each other.
    dot.style.top = `${18 + 44 * ((run * 0.618) % 1)}px`;
    return dot;
  });
  return [element("div", { className: "strip", role: "img", ariaLabel: "When each run finished" }, ...dots, ...(own === null ? [] : [placed(element("b", {}, "You"), own)])),
    element("p", { className: "ends note" }, element("span", {}, "0:00"), element("span", {}, "Time to finish"), element("span", {}, clockText(longest)))];
}

/**
 * @param {Runs} runs
 * @param {import("../watching.js").OwnRun} own
 */
function standingOf(runs, { seconds, finished }) {
  if (!finished) return `You did not finish, and played for ${clockText(seconds)}.`;
  const slower = runs.filter((run) => run.seconds === null || run.seconds > seconds).length;
  return `You finished in ${clockText(seconds)}, sooner than ${slower} of the ${runs.length} bots. They have never seen the level, and you have.`;
}

/** @param {import("../types.js").Studio} studio */
export function createRunsPanel(studio) {
  /** @type {import("../watching.js").OwnRun | null} */
  let own = null;
  /** @type {number[][][]} */
  let botPaths = [];
  let [chosen, shownView] = [0, 0];
  const showsPaths = element("input", { type: "checkbox", onchange: () => drawPaths() });

  async function drawPaths() {
    const { view } = studio;
    try {
      while (view && showsPaths.checked && botPaths.length < Math.min(PATHS_SHOWN, studio.state.results?.runs.length ?? 0)) {
        const [paths, run] = [botPaths, botPaths.length];
        paths[run] = pathOf(view, await call("run", { view: view.number, run }));
        if (view !== studio.view) return;
      }
    } catch (error) {
      if (view === studio.view) studio.complain(wordsFor(error));
    }
    studio.drawPaths([...(showsPaths.checked ? botPaths.map((places) => ({ places, own: false })) : []),
      ...(own && view ? [{ places: pathOf(view, own.states), own: true }] : [])]);
  }

  /** @param {string} viewName */
  async function play(viewName) {
    const { view } = studio;
    const played = await playYourself(studio, viewName);
    if (played && view !== studio.view) studio.complain("The level changed while you played, so your run is of another version.");
    if (!played || view !== studio.view) return;
    [own, showsPaths.checked] = [played, true];
    update();
    await drawPaths();
  }

  const strip = createPart((/** @type {{runs: Runs, mine: number | null}} */ { runs, mine }) => {
    const names = runs.map(({ persona, seconds }, run) => [String(run), `Run ${run + 1}, ${persona}: ${seconds === null ? "unfinished" : clockText(seconds)}`]);
    const watch = (/** @type {number} */ run) => watchBot(studio, run, 0, `A bot. ${names[run][1]}`);
    const unfinished = runs.filter(({ seconds }) => seconds === null).length;
    return runs.length === 0 ? [] : [...(unfinished === runs.length && mine === null ? [noteOf("No run has finished.")] : [...stripOf(runs, mine, watch),
      noteOf(`Each dot is a bot's run. Click one to watch it.${unfinished > 0 ? ` ${unfinished} did not finish, and are only in the list.` : ""}`)]),
      element("p", { className: "tools" }, menuOf("Run", names, String(chosen), (run) => (chosen = Number(run))), button("Watch", () => watch(Math.min(chosen, runs.length - 1))))];
  });

  const yours = createPart((/** @type {{sentence: string, onGrid: boolean}} */ { sentence, onGrid }) => [element("h3", {}, "Play it yourself"),
    element("p", { className: "tools" }, ...(onGrid ? [] : [button("Play in first person", () => play("first-person"))]), button("Play from above", () => play("above"))),
    ...(sentence ? [element("p", { className: "change" }, sentence, " ", button("Watch your run", () => own && watchStates(studio, own.states, 0, "Your run"), true))] : [])]);

  const content = element("div", {}, strip.node, element("label", {}, showsPaths, ` Draw the first ${PATHS_SHOWN} bots' paths on the map`), yours.node);
  const absent = element("p", {}, "There are no runs until the level can be played.");

  function update() {
    const { results, view } = studio.state;
    if (view !== shownView) [own, botPaths, shownView, showsPaths.checked] = [null, [], view, false];
    [content.hidden, absent.hidden] = [!results, Boolean(results)];
    if (!results) return;
    strip.update({ runs: results.runs, mine: own?.finished ? own.seconds : null });
    yours.update({ sentence: own ? standingOf(results.runs, own) : "", onGrid: studio.view?.scene.rules.move === "grid" });
  }

  return { node: element("div", {}, absent, content), update };
}
