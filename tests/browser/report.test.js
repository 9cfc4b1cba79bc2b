// Opens real reports in Chromium.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { folder, understudy, visit, write } from "./harness.js";

const HOSTILE = `<img src=x onerror="window.ran=1">`;

before(() => {
  const level = join(folder, `${HOSTILE}.txt`);
  copyFileSync("examples/levels/museum.txt", level);
  understudy("playtest", level, "--runs", "12", "-o", join(folder, "bots"));
  const runs = readFileSync(join(folder, "bots/runs.csv"), "utf8");
  write("runs.csv", runs.replaceAll(/^bot-persona/gm, "bot-<script>window.ran=1</script>"));
  understudy("playtest", level, "--runs", "12", "--people", join(folder, "runs.csv"),
    "--cast", "assets/cast.json", "-o", join(folder, "both"));
  understudy("compare", level, "examples/levels/caves.txt", "--runs", "12", "-o", join(folder, "versions"));
  copyFileSync("examples/levels/townhouse.obj", join(folder, `${HOSTILE} house.obj`));
  understudy("playtest", join(folder, `${HOSTILE} house.obj`), "--runs", "2", "-o", join(folder, "house"));
  const quoted = `"${HOSTILE.replaceAll('"', '""')}"`;
  const answers = Array.from({ length: 12 }, (_, i) => `bot-persona-${i + 1},${i ? quoted : "no"}`);
  write("surveys.csv", [`player,${quoted}`, ...answers].join("\n"));
  const recorded = [join(folder, "runs.csv"), "--levels", folder];
  // The last run is made ten times as slow, so that there is an outlier.
  write("slow.csv", readFileSync(join(folder, "runs.csv"), "utf8").replaceAll(
    /^(.*,bot-persona-12,.*,)([\d.]+)((?:,[^,\n]*){4})$/gm, (_, before, time, after) => before + 10 * Number(time) + after));
  understudy("styles", join(folder, "slow.csv"), "--levels", folder, "--surveys", join(folder, "surveys.csv"),
    "-o", join(folder, "styles"));
  understudy("hmm", ...recorded, "--states", "9", "--cluster", "--sample-distance", "4", "-o", join(folder, "hmm"));
  understudy("sweep", level, "--people", join(folder, "runs.csv"), "--search", "anneal", "--evaluations", "6", "--runs", "1",
    "-o", join(folder, "sweep"));
  write("two.csv", `run,t,x,y\n${quoted},0,1,1\nb,0,2,2\n`);
  understudy("distance", join(folder, "two.csv"), "-o", join(folder, "distance"));
  write("table.csv", `name,${quoted},y\n${quoted},0,1\nb,2,2\nc,5,1\n`);
  for (const command of ["cluster", "project"]) understudy(command, join(folder, "table.csv"), "-o", join(folder, command));
});

function open(t, name, width = 1200) {
  const url = pathToFileURL(join(folder, name, "report.html")).href;
  return visit(t, url, url, { viewport: { width, height: 900 } });
}

const seek = (page, time) => page.locator("input[type=range]").evaluate((slider, to) => {
  slider.value = to;
  slider.dispatchEvent(new Event("input"));
}, time);

test("every page fits a phone and a desk, and shows names as text", async (t) => {
  for (const name of ["bots", "both", "house", "versions", "styles", "distance", "cluster", "project", "hmm", "sweep"]) {
    for (const width of [375, 1200]) {
      const page = await open(t, name, width);
      assert.ok(await page.evaluate("document.documentElement.scrollWidth") <= width, `${name} at ${width}`);
      assert.ok((await page.locator("body").innerText()).includes(HOSTILE));
      assert.equal(await page.evaluate("window.ran"), undefined);
    }
  }
});

test("the slider puts a player where runs.csv has it", async (t) => {
  const page = await open(t, "bots");
  const rows = readFileSync(join(folder, "bots/runs.csv"), "utf8").split("\n");
  const [x, y] = rows.find((row) => /^bot-persona-2,.*",40,/.test(row)).split(",").slice(-4, -2).map(Number);
  await seek(page, 40);
  const head = page.locator('.run[data-name="bot-persona-2"] circle');
  assert.ok(Math.hypot(await head.getAttribute("cx") - x, await head.getAttribute("cy") - y) < 0.5);

  await seek(page, 1e6);
  const summary = JSON.parse(readFileSync(join(folder, "bots/summary.json"), "utf8"));
  const finished = Math.round(summary.levels[0].bots.finished * 12);
  assert.equal(await page.locator(".status").innerText(), `${finished} of 12 finished`);
});

test("a player who climbs the stairs goes on in the next storey's plan", async (t) => {
  const page = await open(t, "house");
  const [heading, ...rows] = readFileSync(join(folder, "house/runs.csv"), "utf8").trim().split("\n");
  const columns = heading.split(",");
  const samples = rows.filter((row) => row.startsWith("bot-persona-1,")).map((row) => {
    const values = row.split(",").slice(-columns.length);
    return { time: Number(values[columns.indexOf("t")]), z: Number(values[columns.indexOf("z")]) };
  });
  const titles = await page.locator(".storey").evaluateAll((all) => all.map((text) => Number(text.getAttribute("y"))));
  const run = page.locator('.run[data-name="bot-persona-1"]');
  for (const [storey, height] of [0, 3.2, 6.4].entries()) {
    await seek(page, samples.find(({ z }) => Math.abs(z - height) < 0.01).time);
    const y = Number(await run.locator("circle").getAttribute("cy"));
    assert.equal(titles.findLastIndex((top) => top < y), storey);
  }
  // No line of its trail goes from one plan to another.
  for (const line of (await run.locator(".past").getAttribute("d")).split("M").slice(1)) {
    const plans = line.split("L").map((point) => titles.findLastIndex((top) => top < Number(point.split(",")[1])));
    assert.equal(new Set(plans).size, 1);
  }
});

test("play advances the time, and pause holds it", async (t) => {
  const page = await open(t, "bots");
  await seek(page, 0);
  await page.getByRole("button", { name: "Play" }).click();
  await page.getByText(/^0:(0[2-9]|[1-5]\d) \//).waitFor();
  await page.getByRole("button", { name: "Pause" }).click();
  const held = await page.locator("input[type=range]").inputValue();
  await page.waitForTimeout(150);
  assert.equal(await page.locator("input[type=range]").inputValue(), held);
});

test("the menu shows one run alone", async (t) => {
  const page = await open(t, "bots");
  const menu = page.getByLabel("Runs to show");
  await menu.selectOption({ index: await menu.locator("option").count() - 1 });
  assert.equal(await page.locator(".run circle:visible").count(), 1);
});

test("the heat maps switch between passing and time", async (t) => {
  const page = await open(t, "both");
  const captions = () => page.locator(".views figcaption:visible").allInnerTexts();
  assert.deepEqual(await captions(), ["Recorded bots where they pass, 12 runs", "Bots where they pass, 12 runs"]);
  await page.getByText("Time spent").click();
  assert.deepEqual(await captions(), ["Recorded bots where time goes, 12 runs", "Bots where time goes, 12 runs"]);
});

test("the survey plots switch between having outliers and not", async (t) => {
  const page = await open(t, "styles");
  const shown = () => page.locator(".views svg:visible").evaluateAll((all) => all.map((svg) => svg.outerHTML));
  const first = await shown();
  await page.getByText("Without", { exact: true }).click();
  const second = await shown();
  assert.deepEqual([first.length, second.length], [18, 18]);
  assert.notDeepEqual(second, first);
});

test("a finding's link plays its run from just before the moment", async (t) => {
  const page = await open(t, "bots");
  const summary = JSON.parse(readFileSync(join(folder, "bots/summary.json"), "utf8"));
  const index = summary.levels[0].findings.findIndex((finding) => finding.seconds > 0);
  const { run, seconds } = summary.levels[0].findings[index];
  await page.getByRole("button", { name: "Watch" }).nth(index).click();
  await page.getByRole("button", { name: "Pause" }).waitFor();
  assert.deepEqual(await page.locator(".run:visible").evaluateAll((all) => all.map((g) => g.dataset.name)), [run]);
  assert.ok(await page.locator("input[type=range]").inputValue() >= seconds - 0.01);
});
