// Plays levels with switches, doors and linked maps in Chromium. The player is a script.
import assert from "node:assert/strict";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, ended, flags, folder, hold, look, pixelIs, press, serve, stateOf, understudy, until, visit, write } from "./harness.js";

flags.push("--use-angle=swiftshader", "--enable-unsafe-swiftshader");

const SMALL = { viewport: { width: 480, height: 360 } };
const isRemoteDoor = (red, green, blue) => blue > red + 60 && green > red + 60;

function writeLevel(name, text, choices) {
  write(`${name}.level.json`, JSON.stringify(choices));
  return write(`${name}.txt`, text);
}

const GATE = { switches: { gate: [0, 0] }, doors: { gate: [2, 0] } };

async function begin(t, name, step, device = SMALL) {
  const study = write(`${name}.json`, JSON.stringify(
    { title: "A test", consent: "Agree?", rules: { start_heading: 0 }, steps: [{ kind: "play", ...step }] }));
  const { link } = await serve(t, [study, "--db", join(folder, `${name}.db`)]);
  const page = await visit(t, link, link, device);
  await page.getByRole("button", { name: "I agree" }).click();
  await press(page, "Start");
  return page;
}

test("E presses a switch and its door opens, with heights and without, and so it does in the replay", async (t) => {
  for (const [name, text] of [["flat", "#S...T\n"], ["raised", "#S...T\nheights\n000001\n"]]) {
    const page = await begin(t, name, { level: writeLevel(name, text, GATE) });
    await page.getByText("Use works this").waitFor();
    await pixelIs(page, [0.5, 0.4], isRemoteDoor);
    await page.keyboard.down("w");
    await until(page, ({ ticks, x }) => ticks > 20 && x > 1.6);
    assert.ok((await stateOf(page))["position.x"] < 2);
    await page.keyboard.press("e");
    await ended(page);
  }

  understudy("replay", join(folder, "flat.db"), "-o", join(folder, "flat.html"));
  const replay = await visit(t, pathToFileURL(join(folder, "flat.html")).href, "file:", SMALL);
  await press(replay, "Pause");
  await replay.getByLabel("View").selectOption("above");
  await replay.getByLabel("Time").press("Home");
  // The view is eight cells wide, with the door in the fourth.
  await pixelIs(replay, [3.5 / 8, 0.47], isRemoteDoor);
  await replay.getByLabel("Time").press("End");
  await pixelIs(replay, [3.5 / 8, 0.47], (red) => red > 170);
});

test("on a phone a button does the same", async (t) => {
  const page = await begin(t, "phone", { level: writeLevel("phone", "#S...T\n", GATE), view: "above" }, PHONE);
  await look(page, "use-button");
  const { shut } = await stateOf(page);
  await page.getByRole("button", { name: "Use", exact: true }).tap();
  await until(page, (state) => JSON.stringify(state.shut) !== JSON.stringify(shut));
  await hold(page, "d", ({ x }) => x > 3);
});

test("a warp leads to another map, whose name is shown", async (t) => {
  const map = (objects) => `<map version="1.10" orientation="orthogonal" width="4" height="1" tilewidth="1" tileheight="1">
    <tileset firstgid="1" name="t" tilewidth="1" tileheight="1" tilecount="1"/>
    <layer name="Walls" width="4" height="1"><data encoding="csv">0,0,0,1</data></layer><objectgroup>${objects}</objectgroup></map>`;
  const object = (name, x, more = "") => `<object name="${name}" x="${x}" y="0" width="1" height="1">${more}</object>`;
  write("inn_loft.tmx", map(object("target", 2)));
  write("inn.tmx", map(object("start", 0) + object("stairs", 2, '<properties><property name="warp" value="inn_loft,0,0"/></properties>')));
  const page = await begin(t, "inn", { level: resolve(folder, "inn.tmx"), view: "above" });
  await page.getByRole("status").getByText(/^inn ·/).waitFor();
  await page.keyboard.down("d");
  await ended(page);
  await page.getByText(/^inn_loft · Found 1/).waitFor();
});

test("in a report's replay a timed door opens and shuts again", async (t) => {
  const level = writeLevel("timed", `S${".".repeat(18)}T\n`, { plates: { gate: { at: [1, 0], seconds: 3 } }, doors: { gate: [3, 0] } });
  understudy("playtest", level, "--runs", "2", "-o", join(folder, "timed"));
  const page = await visit(t, pathToFileURL(join(folder, "timed/report.html")).href, "file:");
  await page.getByLabel("Runs to show").selectOption({ index: await page.getByLabel("Runs to show").locator("option").count() - 1 });
  const opacities = await page.locator(".replay").evaluate((root) => Array.from({ length: 101 }, (_, i) => {
    const slider = root.querySelector("input");
    slider.value = (slider.max * i) / 100;
    slider.dispatchEvent(new Event("input"));
    return Number(root.querySelector(".stage svg").style.getPropertyValue("--shut-64"));
  }));
  assert.deepEqual(opacities.filter((opacity, i) => opacity !== opacities[i - 1]), [1, 0.15, 1]);
});
