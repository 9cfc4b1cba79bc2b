// The studio's page. It asks what is new a few times a second, and shows that.
import { button } from "../play/widgets.js";
import { element, say } from "../playback/dom.js";
import { call, wordsFor } from "./api.js";
import { createMap } from "./map/map.js";
import { createNotices, progressOf } from "./notices.js";
import { createPlacesPanel } from "./panels/places.js";
import { createResultsPanel } from "./panels/results.js";
import { createRunsPanel } from "./panels/runs.js";
import { createSetupPanel } from "./panels/setup.js";
import { createWhatIfPanel } from "./panels/what-if.js";
import { createTabs } from "./tabs.js";

const POLL_MILLISECONDS = 250;

/** @param {import("./types.js").State} first */
async function run(first) {
  let [doing, complaint, stopped] = ["", "", ""];
  /** Requests go one after another, so that an old answer never comes after a new one. */
  let queue = Promise.resolve(true);

  /** @type {import("./types.js").Studio} */
  const studio = {
    state: first,
    view: null,
    tool: null,
    take(tool) {
      [studio.tool, complaint] = [tool, ""];
      render();
    },
    complain(text) {
      complaint = text;
      render();
    },
    act(route, body, words) {
      // What was clicked is of the level as it was shown then.
      const shown = { view: studio.state.view, reading: studio.state.choices.reading };
      [doing, complaint] = [`${words}\u2026`, ""];
      render();
      return (queue = queue.then(() => call(route, { ...shown, ...body })).then(accept).then(() => "", wordsFor).then((fault) => {
        [doing, complaint] = ["", fault];
        render();
        return !fault;
      }).catch(fail));
    },
    show: (spot) => map.show(spot),
    drawPaths: (paths) => map.drawPaths(paths),
    open: (name) => tabs.open(name),
  };

  const map = createMap(studio);
  const notices = createNotices(studio);
  const panels = { Results: createResultsPanel(studio), Place: createPlacesPanel(studio), "What if": createWhatIfPanel(studio),
    Runs: createRunsPanel(studio), "Set up": createSetupPanel(studio) };
  const tabs = createTabs(Object.fromEntries(Object.entries(panels).map(([name, { node }]) => [name, node])), () => studio.take(null));
  const [title, facts, status] = [element("h1"), element("span", { className: "facts" }), element("span", { className: "status" })];
  const hint = element("p", { className: "hint", role: "status" });
  const undo = button("Undo", () => studio.act("undo", {}, "Undoing"), true);
  const saver = button("Save the report", saveReport, true);

  async function saveReport() {
    try {
      const { html } = await call("report", { view: studio.state.view });
      const link = element("a", { href: URL.createObjectURL(new Blob([html], { type: "text/html" })), download: `${studio.state.name}.html` });
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60000);
    } catch (error) {
      studio.complain(wordsFor(error));
    }
  }

  function render() {
    const { state, view, tool } = studio;
    document.title = `${state.name || state.file}: Understudy studio`;
    say(title, state.name || state.file);
    say(facts, view?.facts ?? "");
    say(status, stopped || doing || progressOf(state));
    say(hint, stopped || complaint || doing || (tool?.hint ?? ""));
    hint.classList.toggle("bad", Boolean(stopped || complaint));
    // Never hidden: one that appeared as the bots finished would move the other from under a click.
    undo.disabled = !state.choices.can_undo;
    saver.disabled = !state.results || state.results.runs.length < state.results.wanted || Boolean(state.what_if);
    for (const part of [map, notices, ...Object.values(panels)]) part.update();
  }

  /**
   * For a fault in drawing the page, after which requests must still go on.
   * @param {unknown} error
   */
  function fail(error) {
    say(hint, wordsFor(error));
    return false;
  }

  /** @param {import("./types.js").State} state */
  async function accept(state) {
    if (state.view !== (studio.view?.number ?? 0)) {
      studio.view = state.view ? await call("view", { view: state.view }) : null;
      // Half of a click on one version is none on the next.
      if (studio.tool?.mark) studio.tool = null;
    }
    studio.state = state;
  }

  /** @param {import("./types.js").State} [state] */
  async function poll(state) {
    const before = stopped;
    try {
      state ??= await call("state", { after: studio.state.revision });
      // If the level changes again before its view is fetched, the next poll brings both.
      if (state?.revision) await accept(state).catch(wordsFor);
      stopped = "";
    } catch (error) {
      stopped = wordsFor(error);
    }
    if (state?.revision || stopped !== before) render();
    return true;
  }

  document.body.append(element("header", {}, element("div", {}, title, facts), element("div", {}, status, undo, saver)), notices.node,
    element("main", {}, map.nodeWith(hint), tabs.node));
  addEventListener("keydown", ({ key }) => key === "Escape" && studio.take(null));
  studio.state = { ...first, revision: -1 };
  await poll(first);
  if (first.problem) tabs.open("Set up");
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, stopped ? 3000 : POLL_MILLISECONDS));
    await (queue = queue.then(() => poll()).catch(fail));
  }
}

addEventListener("hashchange", () => location.reload());
const first = await call("state", {}).catch((error) => document.body.append(element("p", { className: "notice bad", role: "alert" }, wordsFor(error))));
if (first) await run(first);
