// Finding one's way about a report: zooming, sorting, watching, and at a phone's width or in the dark.
import assert from "node:assert/strict";
import { join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { folder, understudy, visit, write } from "./harness.js";

const EXAMPLES = ["caves", "tutorial", "museum", "cellar", "hedge-maze"].map((name) => `examples/levels/${name}.txt`);
const playtest = (name, ...words) => understudy("playtest", ...words, "--no-runs", "-o", join(folder, name));

/** Open ground, with walls one cell thick across it, each with a gap. */
function ruled(side, rows) {
  const lines = Array.from({ length: side }, (_, y) => (rows.includes(y) ? `..${"#".repeat(side - 2)}` : ".".repeat(side)));
  lines[0] = `S.T${lines[0].slice(3)}`;
  return write(`ruled${side}.txt`, lines.join("\n"));
}

const wallRows = (side) => Array.from({ length: 9 }, (_, i) => Math.floor(((i + 1) * side) / 10) + i);

before(() => {
  playtest("one", EXAMPLES[2], "--runs", "24");
  playtest("many", ...EXAMPLES, "--runs", "4");
  playtest("crowded", write("crowded.txt", `S${"T".repeat(14)}${".".repeat(85)}\n${`${".".repeat(100)}\n`.repeat(40)}`), "--runs", "4");
  for (const side of [600, 2000]) playtest(`ruled${side}`, ruled(side, wallRows(side)), "--runs", "1");
  understudy("compare", "examples/levels/depot-before.txt", "examples/levels/depot-after.txt", "--runs", "6", "-o", join(folder, "versions"));
});

function open(t, name, width = 1200, more = {}) {
  const url = pathToFileURL(join(folder, name, "report.html")).href;
  return visit(t, url, url, { viewport: { width, height: 900 }, ...more });
}

const viewOf = async (map) => (await map.getAttribute("viewBox")).split(" ").map(Number);

test("a map zooms and pans, and its markers keep their size", async (t) => {
  const page = await open(t, "one");
  const map = page.locator("svg.map").first();
  const [whole, marker] = [await viewOf(map), await map.locator(".target circle").first().boundingBox()];
  await page.getByLabel("Zoom in").first().click();
  const zoomed = await viewOf(map);
  assert.ok(Math.abs(zoomed[2] - whole[2] / 2) < 0.01);
  assert.ok(Math.abs((await map.locator(".target circle").first().boundingBox()).width - marker.width) < 1);

  await map.hover({ position: { x: 200, y: 100 } });
  const box = await map.boundingBox();
  await page.mouse.down();
  await page.mouse.move(box.x + 100, box.y + 100, { steps: 4 });
  await page.mouse.up();
  const dragged = await viewOf(map);
  assert.ok(Math.abs(dragged[0] - zoomed[0] - (100 * zoomed[2]) / box.width) < 0.5);
  await page.getByLabel("Zoom in").first().press("ArrowLeft");
  assert.ok((await viewOf(map))[0] < dragged[0]);
  await page.getByLabel("Show the whole map").first().click();
  assert.deepEqual((await viewOf(map)).map(Math.round), whole.map(Math.round));
});

test("every thin wall of a large level shows", async (t) => {
  for (const side of [600, 2000]) {
    const page = await open(t, `ruled${side}`);
    const picture = (await page.getByRole("img", { name: "Heat map" }).first().screenshot()).toString("base64");
    // Down the middle, the dark lines are the walls and the two edges of the map.
    const lines = await page.evaluate(async (png) => {
      const image = await globalThis.createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]));
      const pen = new globalThis.OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      const dark = [...pen.getImageData(image.width / 2, 0, 1, image.height).data].filter((_, i) => i % 4 === 0).map((red) => red < 200);
      return dark.filter((is, y) => is && !dark[y - 1]).length;
    }, picture);
    assert.equal(lines, wallRows(side).length + 2);
  }
});

test("pins in one spot do not cover each other, and every target is listed", async (t) => {
  const page = await open(t, "crowded");
  const heads = await page.locator(".finding circle").evaluateAll((all) => all.map((head) => head.getBoundingClientRect().toJSON()));
  assert.ok(heads.length >= 14);
  for (const [i, a] of heads.entries()) for (const b of heads.slice(i + 1)) assert.ok(Math.hypot(a.x - b.x, a.y - b.y) > 0.85 * a.width);
  const targets = page.locator(".table", { hasText: "Average search" });
  assert.equal(await targets.locator("tbody tr").count(), 14);
  assert.ok(await targets.evaluate((box) => box.scrollHeight <= box.clientHeight));
});

test("on a phone a cut table says so, and scales and plots can be read", async (t) => {
  const page = await open(t, "many", 390);
  await page.getByText("Scroll sideways").first().waitFor();
  await page.getByRole("link", { name: "museum" }).last().click();
  const level = page.locator("details.level[open]");
  assert.ok((await level.locator(".shades span").first().boundingBox()).width >= 10);
  await page.waitForFunction("document.querySelector('details[open] .plot').style.getPropertyValue('--growth') > 1");
  assert.ok((await level.locator(".plot text").first().boundingBox()).height >= 12);
});

test("the table of levels sorts by value, and links to each level and back", async (t) => {
  const page = await open(t, "many");
  const names = () => page.locator(".sorted tbody th").allInnerTexts();
  await page.getByRole("button", { name: "Half by" }).click();
  const soonest = await names();
  assert.deepEqual([soonest[0], soonest.slice(3).sort()], ["tutorial", ["caves", "museum"]]);
  await page.getByRole("button", { name: "Half by" }).click();
  assert.deepEqual(await names(), soonest.reverse());
  await page.getByRole("button", { name: "Level" }).click();
  assert.deepEqual(await names(), ["caves", "cellar", "hedge-maze", "museum", "tutorial"]);

  await page.locator(".sorted").getByRole("link", { name: "cellar" }).click();
  assert.deepEqual(await page.locator("details.level[open] > summary").allInnerTexts(), ["cellar"]);
  await page.getByRole("link", { name: "All levels" }).first().click();
  assert.equal(await page.locator("tr:target th").innerText(), "cellar");
});

test("watching a finding names it, takes the focus along, and leads back", async (t) => {
  const page = await open(t, "one");
  const sentence = await page.locator(".sentence").nth(1).innerText();
  await page.getByRole("button", { name: "Watch" }).nth(1).click();
  assert.ok((await page.locator(".watching").innerText()).includes(sentence));
  assert.equal(await page.locator(":focus").innerText(), "Pause");
  assert.equal(await page.locator(".stage .finding text").textContent(), "B");
  await page.getByRole("button", { name: "Back to the findings" }).click();
  assert.ok(await page.getByRole("button", { name: "Watch" }).nth(1).evaluate((link) => link.matches(":focus")));
});

test("choosing a bot on one version chooses it on both", async (t) => {
  const page = await open(t, "versions");
  await page.getByLabel("Runs to show").first().selectOption("run 2");
  assert.deepEqual(await page.locator(".run:visible").evaluateAll((all) => all.map((run) => run.dataset.name)), ["bot-persona-3", "bot-persona-9"]);
});

test("a report follows dark mode", async (t) => {
  for (const [colorScheme, isDark] of [["light", false], ["dark", true]]) {
    const page = await open(t, "one", 1200, { colorScheme });
    const [ground, ink] = await page.locator("section").first().evaluate((section) =>
      ["backgroundColor", "color"].map((key) => Number(globalThis.getComputedStyle(section)[key].match(/\d+/)[0])));
    assert.deepEqual([ground < 60, ink > 200], [isDark, isDark]);
  }
});

test("a map of storeys zooms to one, and to that of the run which is watched", async (t) => {
  playtest("house", "examples/levels/townhouse.obj", "--runs", "30");
  const page = await open(t, "house");
  const map = page.locator("svg.map").first();
  const [whole, storeys] = [await viewOf(map), (await map.getAttribute("data-storeys")).split(",").map((box) => box.split(" ").map(Number))];
  await page.getByLabel("Zoom to storey 3").first().click();
  assert.ok((await viewOf(map))[3] < whole[3]);
  const shown = await map.boundingBox();
  for (const corner of [storeys[2].slice(0, 2), storeys[2].slice(2)]) {
    const [x, y] = await map.evaluate((svg, at) => {
      const { a, d, e, f } = svg.getScreenCTM();
      return [a * at[0] + e, d * at[1] + f];
    }, corner);
    assert.ok(x >= shown.x && x <= shown.x + shown.width && y >= shown.y && y <= shown.y + shown.height);
  }

  await page.locator(".findings button.watch").first().click();
  await page.getByRole("button", { name: "Pause" }).click();
  const [head, stage] = [await page.locator(".run:visible circle").boundingBox(), await page.locator(".stage svg.map").boundingBox()];
  assert.ok(head.y > stage.y && head.y < stage.y + stage.height);

  const [signs, list] = await Promise.all([".pair:has(.table) figure", ".pair .table"].map((part) => page.locator(part).first().boundingBox()));
  assert.ok(Math.abs(signs.width - list.width) < 2, "the signposts' map has half of the width");
});
