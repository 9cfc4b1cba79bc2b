// Plays a demonstrator by the protocol for bots. usage: node play.js STYLE
import { createInterface } from "node:readline";
import { demonstrator } from "./demonstrator.js";

const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const read = async () => JSON.parse((await lines.next()).value);
const ask = (/** @type {unknown} */ answer) => (console.log(JSON.stringify(answer)), read());
const pointOf = (/** @type {{x: number, y: number}} */ { x, y }) => /** @type {import("./route.js").Point} */ ([x, y]);

const match = await read();
let { observation } = await ask({});
const walls = (await ask({ sense: "walls" })).items.map((/** @type {any} */ { from, to }) => [pointOf(from), pointOf(to)]);
const holes = (await ask({ sense: "holes" })).items.map((/** @type {any} */ { centre, radius }) => [...pointOf(centre), radius]);
const maze = { size: pointOf(observation.size), finish: pointOf(observation.finish), walls, holes };
const play = demonstrator(process.argv[2], maze, pointOf(observation.ball), match);
for (;;) ({ observation } = await ask(play(pointOf(observation.ball))));
