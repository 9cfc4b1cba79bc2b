// Plays a recording of any game: play, pause, scrub, speed.
import { clockText, element, say } from "./dom.js";
import { blend, readStruct } from "./fields.js";

/**
 * The last of the rising `times` that is not after `time`.
 * @param {number[]} times
 * @param {number} time
 */
function indexAt(times, time) {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * It runs for as long as it is in the page.
 * @param {import("./types.js").Game} game
 * @param {import("./types.js").Recording} recording
 * @param {{onEnd?: () => void, plain?: boolean, from?: number}} options It starts `from` so many seconds. A plain one, for judging, keeps to its view and
 *   its speed, follows the player closely, and cannot be wound on past what was watched.
 */
export function createPlayback(game, recording, { onEnd, plain = false, from = 0 } = {}) {
  const fields = recording.state_fields;
  const times = recording.states.map((row) => row[0]);
  const states = recording.states.map((row) => readStruct(fields, row, { at: 1 }));
  const end = times[times.length - 1];
  let [time, playing, before, watched] = [Math.min(from, end), true, NaN, 0];

  const canvas = element("canvas", { className: "screen", role: "img", ariaLabel: "The replay" });
  const button = element("button", { type: "button" });
  const slider = element("input", { type: "range", min: "0", max: String(end), step: "any", ariaLabel: "Time" });
  const clock = element("output");
  const speed = element("select", { ariaLabel: "Speed" },
    ...[0.25, 0.5, 1, 2, 4, 8].map((rate) => new Option(`${rate}\u00d7`, String(rate), false, rate === 1)));
  const views = element("select", { ariaLabel: "View" },
    ...Object.entries(game.views).map(([name, label]) => new Option(label, name, false, name === recording.view)));
  let view = game.createView(canvas, recording, views.value);
  const legend = element("div", {}, view.fault ?? view.legend ?? "");

  views.onchange = () => {
    view = game.createView(canvas, recording, views.value);
    legend.replaceChildren(view.fault ?? view.legend ?? "");
  };
  slider.oninput = () => (time = Math.min(slider.valueAsNumber, plain ? watched : end));
  button.onclick = () => {
    playing = !playing;
    if (playing && time >= end) time = 0;
  };

  /** @param {number} now */
  function frame(now) {
    if (!canvas.isConnected) return;
    if (playing && !view.fault) time = Math.min(time + (Math.min(now - before, 250) / 1000 || 0) * Number(speed.value), end);
    [before, watched] = [now, Math.max(watched, time)];
    if (time >= end) {
      playing = false;
      onEnd?.();
    }
    const at = indexAt(times, time);
    const next = Math.min(at + 1, times.length - 1);
    const state = blend(fields, states[at], states[next], (time - times[at]) / (times[next] - times[at] || Infinity));
    view.draw({ state, time, past: { states, times, count: at + 1, close: plain } });
    slider.value = String(time);
    say(button, playing ? "Pause" : "Play");
    clock.value = `${clockText(time)} / ${clockText(end)}`;
    requestAnimationFrame(frame);
  }
  requestAnimationFrame(frame);
  return element("div", { className: "playback" }, canvas,
    element("div", { className: "controls" }, button, slider, clock, ...(plain ? [] : [speed, views])), legend);
}
