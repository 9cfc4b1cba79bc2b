// Plays levels with heights in Chromium, with WebGL in software. The player is a script.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, ended, exported, flags, folder, giveUp, hold, look, pixelIs, press, serve, stateOf, understudy, until, visit, write } from "./harness.js";

flags.push("--use-angle=swiftshader", "--enable-unsafe-swiftshader");

const SMALL = { viewport: { width: 480, height: 360 } };
const TOWNHOUSE = resolve("examples/levels/townhouse.obj");

async function openStudy(t, name, step, device = SMALL) {
  const study = write(`${name}.json`, JSON.stringify(
    { title: "A test", consent: "Agree?", rules: { start_heading: 0 }, steps: [{ kind: "play", ...step }] }));
  const { link } = await serve(t, [study, "--db", join(folder, `${name}.db`)]);
  return visit(t, link, link, device);
}

async function begin(page) {
  await page.getByRole("button", { name: "I agree" }).click();
  await press(page, "Start");
  return page;
}

const isWall = (red, green, blue) => red > green + 10 && green > blue + 10;
const isFloor = (red, green, blue) => green > red + 5 && green > blue;

test("a player climbs the townhouse's stairs, and the stored run has the heights", async (t) => {
  const page = await begin(await openStudy(t, "house", { level: TOWNHOUSE }));
  await pixelIs(page, [0.5, 0.5], isWall);
  await page.keyboard.down("f");
  await pixelIs(page, [0.5, 0.5], isFloor);
  await page.keyboard.up("f");
  // Five cells to a metre: back to the hall's west wall, along it to the north wall, and up the stairs.
  const start = await stateOf(page);
  await hold(page, "s", ({ x }) => x < start["position.x"] - 16);
  await hold(page, "a", ({ y }) => y < start["position.y"] - 67);
  await hold(page, "w", ({ z }) => z > start.z + 15.9);
  await look(page, "townhouse");
  await giveUp(page);

  const heights = exported("house.db", "runs").map(({ z }) => Number(z));
  assert.ok(Math.abs(heights[0]) < 0.01 && Math.abs(heights.at(-1) - 3.2) < 0.01, String(heights));
  assert.ok(heights.some((z) => z > 0.5 && z < 2.7), String(heights));

  understudy("replay", join(folder, "house.db"), "-o", join(folder, "house.html"));
  const replay = await visit(t, pathToFileURL(join(folder, "house.html")).href, "file:", SMALL);
  await press(replay, "Pause");
  await replay.getByLabel("Time").press("Home");
  await pixelIs(replay, [0.5, 0.5], isWall);
  // The middle of the house is floor on the ground storey, and the gallery's well on the next.
  await replay.getByLabel("View").selectOption("above");
  await pixelIs(replay, [0.5, 0.55], (red) => red > 140);
  await replay.getByLabel("Time").press("End");
  await pixelIs(replay, [0.5, 0.55], (red) => red < 100);
  await look(replay, "townhouse-above");
});

test("a navigation mesh gets walls", async (t) => {
  write("strip.obj", "v 0 0 0\nv 6 0 0\nv 6 0 4\nv 0 0 4\nf 1 2 3 4\n");
  write("strip.level.json", JSON.stringify({ format_version: 2, start: [1, 0, 2], targets: [[5.5, 0, 0.5]] }));
  const page = await begin(await openStudy(t, "strip", { level: "strip.obj" }));
  await pixelIs(page, [0.6, 0.5], isWall);
  await pixelIs(page, [0.5, 0.95], isFloor);
});

test("on level text with heights Space jumps, and so does a tap", async (t) => {
  write("ledge.txt", "S.....T\nheights\n0003333\n");
  const page = await begin(await openStudy(t, "keys", { level: "ledge.txt" }));
  await page.keyboard.down("w");
  await until(page, ({ ticks, x }) => ticks > 25 && x > 2.7);
  assert.ok((await stateOf(page))["position.x"] < 3);
  await page.keyboard.press("Space");
  await ended(page);
  assert.equal((await stateOf(page)).z, 0.75);

  const phone = await begin(await openStudy(t, "tap", { level: "ledge.txt" }, PHONE));
  const screen = await phone.context().newCDPSession(phone);
  await until(phone, ({ ticks }) => ticks > 0);
  // Sent together, so that a slow machine does not make a long press of it.
  await Promise.all([["touchStart", [{ x: 280, y: 400 }]], ["touchEnd", []]].map(([type, touchPoints]) =>
    screen.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: Date.now() / 1000 })));
  const tapped = (await stateOf(phone)).ticks;
  await until(phone, ({ ticks }) => ticks > tapped + 5);
  await giveUp(phone);
  understudy("replay", join(folder, "tap.db"), "-o", join(folder, "tapped.json"));
  const { inputs, input_fields: fields } = JSON.parse(readFileSync(join(folder, "tapped.json"), "utf8"));
  assert.deepEqual(inputs.filter((row) => row[1 + fields.findIndex(({ name }) => name === "jump")]).map(([ticks]) => ticks), [1]);
});

test("without WebGL the page says so, and no run begins", async (t) => {
  const page = await openStudy(t, "plain", { level: TOWNHOUSE });
  await page.evaluate(`const usual = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, ...more) { return kind === "2d" ? usual.call(this, kind, ...more) : null; }; 0`);
  await page.getByRole("button", { name: "I agree" }).click();
  await page.getByText("takes WebGL 2").waitFor();
  assert.equal(await page.getByRole("button", { name: "Start" }).count(), 0);
});

const isSeen = (red, green, blue) => red > 240 && blue > 230 && blue < 240;
const isUnseen = (red, green, blue) => red < 35 && blue < 50;
/** The middle of a cell on the map in the corner of a small screen, which is 120 pixels along the level's longer side. */
const onMap = (x, y, width, height, cell = 120 / Math.max(width, height)) => [(8 + (x + 0.5) * cell) / 480, (352 - (height - y - 0.5) * cell) / 360];

for (const view of ["first-person", "above"]) {
  test(`${view}: the minimap keeps what was seen over a reload, and collecting holds the player`, async (t) => {
    write("row.txt", `S......T.......T\n${"#".repeat(16)}\n${".".repeat(16)}\n`);
    const rules = { minimap: true, find_time: 600, sight: 4, speed: 6, time_limit: 900 };
    const page = await begin(await openStudy(t, `map-${view}`, { level: "row.txt", view, rules }));
    await pixelIs(page, onMap(3, 0, 16, 3), isSeen);
    await pixelIs(page, onMap(9, 0, 16, 3), isUnseen);
    await page.keyboard.down(view === "above" ? "d" : "w");
    await page.getByText("Found 0 of 2 \u00b7 Collecting").waitFor();
    const held = await stateOf(page);
    await until(page, ({ ticks }) => ticks > held.ticks + 4);
    assert.equal((await stateOf(page))["position.x"], held["position.x"]);
    await page.reload();
    await press(page, "Carry on");
    for (const x of [2, 9]) await pixelIs(page, onMap(x, 0, 16, 3), isSeen);
    for (const [x, y] of [[12, 0], [3, 2]]) await pixelIs(page, onMap(x, y, 16, 3), isUnseen);
    await look(page, `minimap-${view}`);
  });
}
