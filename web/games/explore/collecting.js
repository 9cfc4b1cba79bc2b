// The ring that fills while a target is collected, under the rule `find_time`.
import { THING_COLOURS, readLevel } from "./level.js";

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {import("../../playback/types.js").Scene} scene
 * @returns {(moment: import("../../playback/types.js").Moment) => void} Draws it.
 */
export function createCollectingRing(pen, { level, rules, scenery }) {
  const { things } = scenery ?? readLevel(level);
  /** @param {import("../../playback/types.js").Struct} state */
  const targetsFoundIn = (state) => things.filter(({ kind }, i) => kind === "target" && state.found_at[i]?.tick >= 0).length;

  /**
   * A replay has no observations, but knows when the next target is found.
   * @param {import("../../playback/types.js").Moment} moment
   */
  function secondsLeft({ state, time, seat, past }) {
    if (seat || !past) return seat?.observation.collecting ?? 0;
    const found = targetsFoundIn(state);
    for (let i = past.count; past.times[i] <= time + rules.find_time; i++) {
      if (targetsFoundIn(past.states[i]) > found) return past.times[i] - time;
    }
    return 0;
  }

  return (moment) => {
    const left = secondsLeft(moment);
    if (left === 0) return;
    const { width, height } = pen.canvas;
    const radius = Math.min(width, height) / 16;
    pen.save();
    for (const [strokeStyle, lineWidth, share] of /** @type {const} */ ([
      ["#39434fdd", radius / 2, 1], [THING_COLOURS.target, radius / 3, 1 - left / rules.find_time]])) {
      Object.assign(pen, { strokeStyle, lineWidth });
      pen.beginPath();
      pen.arc(width / 2, height / 4, radius, -Math.PI / 2, (2 * Math.max(share, 0) - 0.5) * Math.PI);
      pen.stroke();
    }
    pen.restore();
  };
}
