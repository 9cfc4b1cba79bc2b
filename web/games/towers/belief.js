// After a game: what the director came to believe of the player, and the speeds that it chose.
import { element } from "../../playback/dom.js";

/** @typedef {{speed: number, outcome: "win" | "draw" | "loss", skill: number, doubt: number}} Round */

const [CHART_WIDTH, CHART_HEIGHT, CHART_LEFT, CHART_RIGHT] = [460, 210, 24, 396];
const ROUND_MARKS = { win: ["\u25b2", "#00795a"], draw: ["\u25cf", "#56626f"], loss: ["\u25bc", "#c4510a"] };

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function drawn(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {{skill: number, doubt: number}} first
 * @param {Round[]} rounds
 * @param {[string, number][]} demands
 * @param {string} noun
 */
function beliefChart(first, rounds, demands, noun) {
  const values = [...[first, ...rounds].flatMap(({ skill, doubt }) => [skill - doubt, skill + doubt]), ...demands.map(([, at]) => at)];
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const x = (/** @type {number} */ i) => CHART_LEFT + ((CHART_RIGHT - CHART_LEFT) * (i + 1)) / rounds.length;
  const y = (/** @type {number} */ skill) => 10 + ((CHART_HEIGHT - 40) * (most - skill)) / (most - least);
  const edge = (/** @type {number} */ side) => [[CHART_LEFT, first], ...rounds.map((round, i) => [x(i), round])]
    .map((/** @type {any[]} */ [at, { skill, doubt }]) => `${at},${y(skill + side * doubt)}`);
  return drawn("svg", { viewBox: `0 0 ${CHART_WIDTH} ${CHART_HEIGHT}`, role: "img", "aria-label": "The robot's belief about your skill", "font-size": 13 },
    drawn("polygon", { points: [...edge(1), ...edge(-1).reverse()].join(" "), fill: "#1769aa22" }),
    ...demands.flatMap(([name, at]) => [
      drawn("path", { d: `M${CHART_LEFT} ${y(at)}H${CHART_RIGHT}`, stroke: "#8793a1", "stroke-dasharray": "4 4" }),
      drawn("text", { x: CHART_RIGHT + 6, y: y(at) + 4 }, name)]),
    drawn("polyline", { points: edge(0).join(" "), fill: "none", stroke: "#1769aa", "stroke-width": 2 }),
    ...rounds.map(({ outcome, skill }, i) =>
      drawn("text", { x: x(i), y: y(skill) + 4, "text-anchor": "middle", fill: ROUND_MARKS[outcome][1] }, ROUND_MARKS[outcome][0])),
    drawn("text", { transform: `translate(14 ${CHART_HEIGHT / 2 - 10}) rotate(-90)`, "text-anchor": "middle" }, "Your skill, as believed"),
    drawn("text", { x: (CHART_LEFT + CHART_RIGHT) / 2, y: CHART_HEIGHT - 6, "text-anchor": "middle" },
      `${noun} in turn: \u25b2 yours, \u25cf even, \u25bc the robot's`));
}

/** @type {NonNullable<import("../../playback/types.js").Game["reveal"]>} */
export function showBelief({ bots }, state) {
  const adapt = bots?.[1]?.settings.adapt;
  /** @type {Round[]} */
  const rounds = state["seat1.rounds"];
  if (adapt === "never" || rounds.length === 0) return [];
  /** @type {[string, number][]} */
  const demands = ["easy", "medium", "hard"].map((name, i) => [name, state[`seat1.demands[${i}]`]]);
  const [first, last, next] = [rounds[0].speed, rounds[rounds.length - 1].speed, state["seat1.speed"]].map((speed) => speed.toFixed(2));
  const course = first === last ? `The robot played at ${last} m/s.` : `The robot began at ${first} m/s, and ended at ${last} m/s.`;
  const lesson = next === last ? "It will start your next game no faster."
    : `It now believes that a ${Number(next) < Number(last) ? "slower" : "faster"} ${next} m/s would give you an even game.`;
  return [
    element("p", {}, `${course} ${lesson}`),
    beliefChart({ skill: state["seat1.first_skill"], doubt: state["seat1.first_doubt"] }, rounds, demands,
      adapt === "dial" ? "Attacks" : "Microgames"),
    element("p", { className: "help" }, "The band is its doubt. At each dashed line, you would share the attacks evenly with that robot."),
  ];
}
