// Free play, and the last card of every game. The players are scripts.
import assert from "node:assert/strict";
import { join } from "node:path";
import { NARROW, ended, exported, folder, hold, look, press, serve, studyOf, testInEach, visit, write } from "./harness.js";

const STEPS = {
  explore: { level: write("hall.txt", "S..T\n"), view: "above", rules: { time_limit: 2 } },
  walk: { level: join(folder, "hall.txt"), rules: { time_limit: 2 } },
  marble: { level: write("pit.maze", "maze 1\nsize 4 2\nstart 2 1\nfinish 3 1\nhole 1 1\n"), rules: { time_limit: 2 } },
  towers: { opponent: "easy:senses=truth", rules: { time_limit: 6.5, lights: 1, press_time: 0.1, speed: 3.5, width: 3, height: 3 } },
  hockey: { opponent: "novice:speed=0.1", rules: { time_limit: 4, points: 2, goal: 2, friction: 0, length: 1 } },
  soccer: { opponent: "random", rules: { turns: 80, width: 7, height: 5, goal: 3 } },
};

// Each is a game's status, the sign of the player's lead where there is an opponent, and the card's title.
const ALONE = [["finished", 0, /^Well done$/], ["out of time", 0, /^Time is up$/]];
const ON_POINTS = [[1, /^You won, (\d+) \u2013 (?!\1)/], [0, /^A draw, (\d+) \u2013 \1$/], [-1, /^You lost, (\d+) \u2013 (?!\1)/]];
const ENDINGS = {
  explore: ALONE,
  walk: ALONE,
  marble: [...ALONE, ["lost", 0, /^The ball fell in$/]],
  towers: [["finished", 1, /^You won$/], ["finished", -1, /^The robot won$/], ["out of time", 0, /^A draw$/]],
  hockey: [["finished", ...ON_POINTS[0]], ["finished", ...ON_POINTS[2]], ...ON_POINTS.map((ending) => ["out of time", ...ending])],
  soccer: ON_POINTS.map((ending) => ["finished", ...ending]),
};

/** In the page: plays at random, by seeds, until it has met each ending, and then shows each on a stage. Gives the titles. */
async function titlesFor([task, wanted]) {
  const [{ startMatch }, { playOnStage }, { rowOf }, { game }] = await Promise.all(
    ["play/match", "play/stage", "playback/fields", `games/${task.scene.game}/game`].map((name) => import(`/web/${name}.js`)));
  let luck = 1;
  const chance = () => (luck = (luck * 48271) % 2147483647) / 2147483647;
  const leadIn = (state) => ("winner" in state ? [0, 1, -1][state.winner + 1]
    : Math.sign((state.points ?? state.goals ?? 0) - (state.opponent_points ?? state.opponent_goals ?? 0)));
  const moves = task.fields.input.find(({ name }) => name === "move")?.choices;

  /** In towers it goes to each in turn, as far as its `effort` lasts. */
  function inputFor(state, held, effort) {
    const tower = state.towers?.find(({ lit }, i) => lit === 0 && i < 5 * effort);
    const [x, y] = tower ? ["x", "y"].map((axis) => Math.tanh(tower[`position.${axis}`] - state[`player.${axis}`])) : held;
    return moves ? { move: moves[Math.floor(chance() * moves.length)] } : { "move.x": x, "move.y": y, "tilt.x": x, "tilt.y": y };
  }

  const found = new Map([["given up 0", { seed: 1, rows: [rowOf(task.fields.input, game.givingUp ?? { give_up: true }, 0)] }]]);
  for (let seed = 1; seed < 400 && wanted.some((ending) => !found.has(ending)); seed++) {
    const [match, rows, effort] = [await startMatch(task.scene, task.fields, seed), [], chance()];
    for (let held; match.status() === "playing";) {
      if (rows.length % 20 === 0) held = [chance(), chance()].map((part) => (2 * part - 1) * Math.min(2 * effort, 1));
      rows.push(rowOf(task.fields.input, inputFor(match.state(), held, effort), 0));
      match.step(rows.at(-1));
    }
    found.set(`${match.status()} ${leadIn(match.state())}`, { seed, rows });
  }
  return Promise.all(wanted.map(async (ending) => {
    if (!found.has(ending)) return `never met: ${ending}`;
    const [{ seed, rows }, card] = [found.get(ending), globalThis.document.createElement("section")];
    const left = playOnStage(card, game, { ...task, seed }, (match, advance) => (rows.forEach(advance), { add() {} }));
    while (!card.querySelector(".curtain button")) await new Promise((resolve) => setTimeout(resolve, 20));
    card.querySelector(".curtain button").click();
    await left;
    return card.querySelector("h1").textContent;
  }));
}

testInEach("the last card of every game tells every ending truly", async (t) => {
  const groups = Object.entries(STEPS).map(([game, step]) => ({ name: game, steps: [{ kind: "play", game, ...step }] }));
  const { link } = await serve(t, studyOf(`endings-${t.browser}`, { steps: [{ kind: "groups", groups }] }));
  const page = await visit(t, link, link, NARROW);
  const games = await Promise.all(groups.map(async (group, i) => {
    const task = await (await fetch(`${link}api/join`, { method: "POST", headers: { Authorization: `Bearer ${String(i).repeat(32)}` }, body: "{}" })).json();
    const endings = [...ENDINGS[task.scene.game], ["given up", 0, /^You gave up$/]];
    const titles = await page.evaluate(titlesFor, [task, endings.map(([status, lead]) => `${status} ${lead}`)]);
    endings.forEach(([, , title], at) => assert.match(titles[at], title, `${task.scene.game}: "${titles[at]}" for ${title}`));
    return task.scene.game;
  }));
  assert.deepEqual(games.sort(), Object.keys(ENDINGS).sort());
});

testInEach("the list describes each game, Back leads to it, and walk has a key", async (t) => {
  const { link } = await serve(t, []);
  const page = await visit(t, link, link, { viewport: { width: 320, height: 640 } });
  await page.getByText("Air hockey").waitFor();
  assert.equal(await page.locator(".about").count(), Object.keys(STEPS).length);
  const heights = await page.locator(".offer b").evaluateAll((names) => names.map((name) => name.offsetHeight));
  assert.equal(Math.max(...heights), Math.min(...heights));
  await look(page, `list-${t.browser}`);
  await press(page, "roaming, From above");
  await page.locator(".symbols").getByText("Ladder").waitFor();
  await look(page, `walk-key-${t.browser}`);
  await page.evaluate("history.back()");
  await page.getByText("Choose a game").waitFor();
});

testInEach("a run that ends in an outage is whole after the page is opened again, and can be played again", async (t) => {
  const database = `outage-${t.browser}.db`;
  const words = ["--levels", join(folder, "hall.txt"), "--db", join(folder, database)];
  const server = await serve(t, words);
  const page = await visit(t, server.link, server.link, NARROW);
  await press(page, "hall, From above");
  await press(page, "Start");
  await server.kill();
  await hold(page, "d", ({ x }) => x > 2.2);
  await page.keyboard.down("d");
  await page.getByText("Saving").waitFor();
  await page.keyboard.up("d");
  await page.goto("about:blank");
  await serve(t, words, new URL(server.link).port);
  await page.goto(server.link);
  await press(page, "hall, From above");
  assert.deepEqual(exported(database, "attempts").map(({ status }) => status), ["finished"]);

  await press(page, "Start");
  await page.keyboard.down("d");
  await ended(page);
  await page.keyboard.up("d");
  await page.reload();
  await page.getByText(`This run is called ${exported(database, "attempts")[1].run}.`).waitFor();
  await look(page, `last-card-${t.browser}`);
  await press(page, "Play again");
  await press(page, "Choose another game");
  await page.getByText("Choose a game").waitFor();
});
