// The line that a demonstrator means the ball to take through a maze, in cells.

/**
 * @typedef {[number, number]} Point
 * @typedef {{size: Point, finish: Point, walls: [Point, Point][], holes: [...Point, number][]}} Maze
 */

const [STEP, BALL] = [0.1, 0.36];

/**
 * @param {Point} point
 * @param {[Point, Point]} wall
 */
function distanceToWall([x, y], [[ax, ay], [bx, by]]) {
  const share = Math.max(0, Math.min(1, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2)));
  return Math.hypot(x - ax - share * (bx - ax), y - ay - share * (by - ay));
}

/**
 * How far the ball is from touching a wall, and from falling.
 * @param {Maze} maze
 * @param {Point} point
 */
export function roomAt({ walls, holes }, point) {
  return {
    wall: Math.min(...walls.map((wall) => distanceToWall(point, wall))) - BALL,
    hole: Math.min(9, ...holes.map(([x, y, radius]) => Math.hypot(point[0] - x, point[1] - y) - radius)),
  };
}

/**
 * Sweeps a grid until no cost falls, and then walks down the costs.
 * @param {Maze} maze
 * @param {Point} start
 * @param {(room: {wall: number, hole: number}) => number} dislike Of a place, as a cost for each cell walked.
 * @returns {Point[]}
 */
export function routeThrough(maze, start, dislike) {
  const [columns, rows] = maze.size.map((side) => Math.ceil(side / STEP) + 1);
  const placeOf = (/** @type {number} */ i) => /** @type {Point} */ ([(i % columns) * STEP, Math.floor(i / columns) * STEP]);
  const indexOf = (/** @type {Point} */ [x, y]) => Math.round(y / STEP) * columns + Math.round(x / STEP);
  const tolls = Array.from({ length: columns * rows }, (_, i) => roomAt(maze, placeOf(i)))
    .map((room) => (room.wall < -0.03 || room.hole < 0.03 ? Infinity : dislike(room)));
  const [costs, next] = [tolls.map(() => Infinity), tolls.map(() => -1)];
  costs[indexOf(maze.finish)] = 0;
  const open = [...tolls.keys()].filter((i) => tolls[i] < Infinity);
  for (let fell = true; fell; open.reverse()) {
    fell = false;
    for (const i of open) {
      for (const [dx, dy] of [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]]) {
        const cost = costs[i + dx + dy * columns] + tolls[i] * Math.hypot(dx, dy);
        if (cost < costs[i] - 1e-9) [costs[i], next[i], fell] = [cost, i + dx + dy * columns, true];
      }
    }
  }
  const route = [];
  for (let i = indexOf(start); i >= 0; i = next[i]) route.push(placeOf(i));
  return route;
}
