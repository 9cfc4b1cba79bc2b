// A game that a person plays. The runtime moves it on, and this draws it and reads the controls.
import { clockText, element, say } from "../playback/dom.js";
import { blend, rowOf } from "../playback/fields.js";
import { watchControls } from "./controls.js";
import { startMatch } from "./match.js";
import { button, heading } from "./widgets.js";

/**
 * @typedef {Awaited<ReturnType<typeof startMatch>>} Match
 *
 * @typedef {object} Keeper What becomes of a run.
 * @property {(row: number[]) => void} add After each tick, with its input.
 * @property {() => Promise<void>} [save] Settles once all that was added is stored.
 * @property {(kind: "frames" | "hidden", seconds: number) => void} [note] Of a frame, or of a time out of sight.
 * @property {string} [warning] For someone who is about to give up.
 * @property {string} [wayOut] The label of a button that leaves at once, in place of giving up.
 * @property {{label: string, go: () => void}} [back] A further button on each card, which leaves the run as it is.
 * @property {string} [onward] The label of the last card's button, if not "Continue".
 * @property {string} [afterword] For the last card.
 *
 * @typedef {object} Setup
 * @property {import("../playback/types.js").Scene} scene
 * @property {import("./match.js").Tables} fields
 * @property {number} seed
 * @property {Record<string, any>} step Its `view`, and perhaps a `title`, `text`, `practice` and `reveal`.
 */

/** @type {Record<string, string>} */
const ENDINGS = { finished: "Well done", "out of time": "Time is up", "given up": "You gave up", lost: "Bad luck" };
const TOUCH = matchMedia("(pointer: coarse)").matches;

/**
 * Settles once the run has ended and is stored, and the player goes on.
 * @param {HTMLElement} card
 * @param {import("../playback/types.js").Game} game
 * @param {Setup} setup
 * @param {(match: Match, advance: (row: number[]) => void) => Keeper} keep It may first play what was played before.
 */
export async function playOnStage(card, game, { scene, step, fields, seed }, keep) {
  const canvas = element("canvas", { role: "img", ariaLabel: "The game" });
  const view = game.createView(canvas, scene, step.view);
  const match = await startMatch(scene, fields, seed);
  const note = () => view.note?.({ observation: match.observation(), sense: match.sense });
  /** @param {number[]} row */
  function advance(row) {
    match.step(row);
    note();
  }
  note();
  const keeper = keep(match, advance);
  const [standing, clock] = [element("span", { role: "status" }), element("span", { role: "timer" })];
  const curtain = element("div", { className: "curtain" });
  const pauser = button("Pause", pause, true);
  const stage = element("div", { className: "stage" }, canvas, element("div", { className: "hud" }, standing, clock, pauser), curtain);
  card.append(stage);

  const pilot = game.createPilot(scene, step.view, view);
  stage.classList.toggle("following", Boolean(pilot.followsFinger));
  const leaving = new AbortController();
  const { signal } = leaving;
  let [running, owed, before, hiddenAt] = [false, 0, NaN, NaN];
  let [previous, latest, observation] = [match.state(), match.state(), match.observation()];
  const controls = watchControls(canvas, () => running, signal);
  if (pilot.button) {
    const { label, code } = pilot.button;
    const key = element("button", { type: "button", className: "key-button", tabIndex: -1 }, TOUCH ? label : `${label} (${code.replace("Key", "")})`);
    curtain.before(key);
    controls.standIn(key, code);
  }
  /** @type {(error?: unknown) => void} */
  let leave = () => {};
  const left = new Promise((resolve, reject) => (leave = (error) => (error ? reject(error) : resolve({}))));

  /**
   * @param {(Node | string)[]} words
   * @param {HTMLButtonElement[]} buttons
   */
  function drop(words, ...buttons) {
    running = false;
    controls.release();
    document.exitPointerLock?.();
    curtain.replaceChildren(element("div", {}, ...words, element("p", { className: "buttons" }, ...buttons)));
    [curtain.hidden, pauser.hidden] = [false, true];
    buttons[0]?.focus({ preventScroll: true });
  }

  function start() {
    [running, before, curtain.hidden, pauser.hidden] = [true, NaN, true, false];
    captureMouse();
  }

  function captureMouse() {
    // Where the browser refuses, dragging turns instead.
    if (pilot.capturesMouse && !TOUCH) Promise.resolve(canvas.requestPointerLock?.()).catch(() => {});
  }

  function wayBack() {
    return keeper.back ? [button(keeper.back.label, keeper.back.go, true)] : [];
  }

  function showPause() {
    const giveUp = () => drop(heading("Give up?", keeper.warning ? [keeper.warning] : []),
      button("Keep playing", start), button("Give up", () => tick(game.givingUp ?? { give_up: true }), true));
    const help = element("div", {}, element("p", { className: "help" }, pilot.help(TOUCH)), view.legend ?? "");
    const wayOut = keeper.wayOut ? [button(keeper.wayOut, () => leave(), true)] : wayBack();
    if (view.fault) drop(heading("This browser cannot show the level", [view.fault]), button("Try again", () => location.reload()), ...wayOut);
    else if (match.ticks === 0) drop([...heading(step.title ?? (step.practice ? "Practice" : "Ready?"), step.text), help], button("Start", start), ...wayOut);
    else drop([...heading("Paused", step.text), help], button("Carry on", start), ...(keeper.wayOut ? [] : [button("Give up", giveUp, true)]), ...wayOut);
  }

  function pause() {
    if (running) showPause();
    keeper.save?.().catch(leave);
  }

  async function finish() {
    const title = (match.status() !== "given up" && game.ending?.(latest)) || ENDINGS[match.status()];
    const facts = [
      scene.bots && match.status() === "out of time" && "Time is up.",
      scene.bots && match.status() === "given up" && `As it stood: ${game.describe(scene, observation)}.`,
      !game.turnsLeft && `You played for ${(match.ticks * match.tick).toFixed(1)} seconds.`,
    ].filter(Boolean).join(" ");
    const words = [...heading(title, [facts, keeper.afterword ?? ""].filter(Boolean)),
      ...(step.reveal && game.reveal ? game.reveal(scene, latest) : [])];
    running = false;
    // Against an opponent, a moment to see how it ended.
    if (scene.bots && match.status() === "finished") await new Promise((resolve) => setTimeout(resolve, 1000));
    drop([...words, element("p", { className: "help" }, "Saving\u2026")]);
    await keeper.save?.();
    drop(words, button(keeper.onward ?? "Continue", () => leave()), ...wayBack());
  }

  /** @param {import("../playback/types.js").Struct} input */
  function tick(input) {
    const row = rowOf(fields.input, input, 0);
    advance(row);
    [previous, latest, observation] = [latest, match.state(), match.observation()];
    keeper.add(row);
    pilot.after?.(latest);
    stage.dataset.state = JSON.stringify(latest);
    if (match.status() !== "playing") finish().catch(leave);
  }

  /** @param {number} now */
  function frame(now) {
    if (signal.aborted) return;
    if (running && now > before) {
      // After a stall the game slows down, and does not rush ahead unseen.
      const seconds = Math.min((now - before) / 1000, 0.25);
      keeper.note?.("frames", (now - before) / 1000);
      pilot.feel(controls, seconds);
      for (owed += seconds; running && owed >= match.tick; owed -= match.tick) {
        const input = pilot.input(latest);
        if (input) tick(input);
      }
    }
    before = now;
    controls.endFrame();
    const share = match.status() === "playing" ? owed / match.tick : 1;
    const blended = blend(fields.state, latest, previous, 1 - share);
    const state = pilot.preview?.(blended, latest) ?? blended;
    view.draw({ state, time: (match.ticks + share) * match.tick, seat: { observation, sense: match.sense } });
    const described = game.describe(scene, observation);
    if (running && described !== standing.textContent) {
      standing.animate({ transform: ["scale(1.5)", "none"], background: ["#00795a", "#00795a"] }, 700);
    }
    say(standing, described);
    say(clock, game.turnsLeft ? `Moves left: ${game.turnsLeft(scene, latest)}`
      : `${clockText(Math.ceil(scene.rules.time_limit - match.ticks * match.tick - 1e-6))} left`);
    requestAnimationFrame(frame);
  }

  addEventListener("keydown", (event) => event.code === "Escape" && pause(), { signal });
  for (const name of ["blur", "pagehide"]) addEventListener(name, pause, { signal });
  canvas.addEventListener("click", () => running && captureMouse(), { signal });
  document.addEventListener("pointerlockchange", () => document.pointerLockElement || pause(), { signal });
  document.addEventListener("visibilitychange", () => {
    if (match.ticks === 0 || match.status() !== "playing") return;
    // Counted on coming back, as a reload hides the page too.
    if (!document.hidden && hiddenAt) keeper.note?.("hidden", (Date.now() - hiddenAt) / 1000);
    hiddenAt = document.hidden ? Date.now() : NaN;
    pause();
  }, { signal });
  const sender = setInterval(() => running && keeper.save?.().catch(leave), 1000);

  stage.dataset.state = JSON.stringify(latest);
  if (match.status() === "playing") showPause();
  else finish().catch(leave);
  requestAnimationFrame(frame);
  return left.finally(() => {
    leaving.abort();
    clearInterval(sender);
    document.exitPointerLock?.();
  });
}
