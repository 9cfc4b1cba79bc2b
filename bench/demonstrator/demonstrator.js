// Scripts that play marble with a mouse, through the page's own controls. They share no code with the imitator or the built-in bots,
// and none is fitted to a person. They see the ball late and roughly, never its velocity, and their hands lag and shake.
import { game } from "../../web/games/marble/game.js";
import { roomAt, routeThrough } from "./route.js";

/**
 * @typedef {import("./route.js").Point} Point
 * @typedef {object} Style
 * @property {number} delay Seconds from the screen to the hand.
 * @property {number} every Seconds between two corrections.
 * @property {number} speed Cells a second, where it feels safe.
 * @property {number} ahead How many points of its route it aims ahead.
 * @property {Parameters<typeof routeThrough>[2]} dislike
 */

/** @type {Record<string, Style>} */
const STYLES = {
  // Keeps to the middle, and corrects all the time.
  steady: { delay: 0.2, every: 0.08, speed: 1, ahead: 5, dislike: ({ wall, hole }) => 1 + 0.3 / (0.1 + wall) + 0.6 / hole },
  // Leans on the walls, and corrects in jerks.
  leaning: { delay: 0.25, every: 0.2, speed: 0.9, ahead: 6, dislike: ({ wall, hole }) => (wall < 0.08 ? 1 : 2) + 0.8 / hole },
  // Cuts corners, and goes fast.
  hasty: { delay: 0.18, every: 0.12, speed: 1.7, ahead: 7, dislike: ({ hole }) => 1 + 0.35 / hole },
};
const PIXELS_A_CELL = 70;
/** The eye's error in cells, the hand's lag in seconds, and its error as a share of each move and in pixels. */
const [EYE_NOISE, HAND_LAG, HAND_NOISE, TREMOR] = [0.015, 0.07, 0.15, 2];
/** The seconds over which it judges the ball's speed, and how hard it mends that. */
const [GLANCE, FIRMNESS] = [0.15, 3.2];

/** @param {number} seed */
function bellFrom(seed) {
  let state = (seed % 2147483646) + 1;
  const uniform = () => (state = (state * 48271) % 2147483647) / 2147483647;
  return () => (uniform() + uniform() + uniform() + uniform() - 2) * Math.sqrt(3);
}

/** @param {(axis: number) => number} part */
const point = (part) => /** @type {Point} */ ([part(0), part(1)]);

/**
 * The page's pilot, on a screen with a mouse. Returns a function from where the mouse is to the game's input.
 * @param {Point} size
 */
function pageFor(size) {
  Object.assign(globalThis, { matchMedia: () => ({ matches: false }) });
  const view = { placeAt: (/** @type {number[]} */ ...pixels) => pixels.map((part) => part / PIXELS_A_CELL) };
  const pilot = game.createPilot(/** @type {any} */ ({ level: `size ${size.join(" ")}` }), "above", /** @type {any} */ (view));
  return (/** @type {Point} */ mouse) => {
    pilot.feel(/** @type {any} */ ({ pointers: new Map(), spot: mouse.map(Math.round) }), 0);
    return pilot.input({});
  };
}

/**
 * Returns a function from the ball's place in each frame to the input.
 * @param {string} name Of a style.
 * @param {import("./route.js").Maze} maze
 * @param {Point} start
 * @param {{seed: number, tick: number, rules: {gravity: number, tilt: number}}} match
 */
export function demonstrator(name, maze, start, { seed, tick, rules }) {
  const { delay, every, speed, ahead, dislike } = STYLES[name];
  const [bell, inputFor, route] = [bellFrom(seed), pageFor(maze.size), routeThrough(maze, start, dislike)];
  // What it has learnt of the controls, which is not quite right: the ball's acceleration for each pixel.
  const gain = (1 + 0.1 * bell()) * rules.gravity * rules.tilt / (0.4 * Math.max(...maze.size) * PIXELS_A_CELL);
  /** @type {{ball: Point, mouse: Point}[]} */
  const frames = [];
  let [mouse, wanted, passed, nextAt] = [point(() => 0), point(() => 0), 0, 0];
  const frameAgo = (/** @type {number} */ seconds) => Math.max(frames.length - 1 - Math.round(seconds / tick), 0);

  /** Where the ball must be by now, from what it saw and how it has tilted since. It does not foresee a bounce. */
  function imagine() {
    const [seen, before] = [delay, delay + GLANCE].map((ago) => point((i) => frames[frameAgo(ago)].ball[i] + EYE_NOISE * bell()));
    let [ball, velocity] = [seen, point((i) => (seen[i] - before[i]) / GLANCE)];
    for (let frame = frameAgo(delay + GLANCE / 2); frame < frames.length; frame++) {
      velocity = point((i) => velocity[i] + gain * frames[frame].mouse[i] * tick);
      if (frame > frameAgo(delay)) ball = point((i) => ball[i] + velocity[i] * tick);
    }
    return { ball, velocity };
  }

  function correct() {
    const { ball, velocity } = imagine();
    const gapTo = (/** @type {number} */ at) => Math.hypot(...point((i) => route[at][i] - ball[i]));
    while (passed + 1 < route.length && gapTo(passed + 1) <= gapTo(passed) + 0.02) passed++;
    const aim = Math.min(passed + ahead, route.length - 1);
    const daring = speed * Math.min(1, 0.45 + roomAt(maze, route[aim]).hole) / Math.max(gapTo(aim), 0.3);
    const ideal = point((i) => FIRMNESS * (daring * (route[aim][i] - ball[i]) - velocity[i]) / gain);
    const stroke = Math.hypot(...point((i) => ideal[i] - mouse[i]));
    wanted = point((i) => ideal[i] + (HAND_NOISE * stroke + TREMOR) * bell());
    nextAt = frames.length + (every / tick) * (1 + 0.25 * bell());
  }

  return (/** @type {Point} */ ball) => {
    frames.push({ ball, mouse });
    const input = inputFor(mouse);
    if (frames.length >= nextAt && frames.length * tick > delay) correct();
    mouse = point((i) => mouse[i] + (wanted[i] - mouse[i]) * tick / HAND_LAG);
    return input;
  };
}
