// The studio, as a designer uses it: with the mouse, and an editor that saves.
import assert from "node:assert/strict";
import { copyFileSync, mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { NARROW, folder, look, openStudio, press, testInEach, visit } from "./harness.js";

// The target is behind the wall from the start, and the way round is long.
const ROOMS = `S.#..T\n${"..#...\n".repeat(13)}......\n`;

/** A level in a folder of its own, and its studio. */
async function open(t, name, text, options) {
  const home = mkdtempSync(join(folder, "level-"));
  const path = join(home, name);
  if (text) writeFileSync(path, text);
  else copyFileSync(`examples/levels/${name}`, path);
  return { home, path, page: await openStudio(t, [path, "--runs", "24"], options) };
}

const openTab = (page, name) => page.getByRole("tab", { name }).click();
const played = (page) => page.getByText("24 bot runs.").waitFor();
const choicesIn = (home) => JSON.parse(readFileSync(join(home, "hall.level.json"), "utf8"));

async function clickCell(page, column, row) {
  const map = page.locator(".surface canvas");
  await page.evaluate("new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))");
  const [left, top, scale] = JSON.parse(await map.getAttribute("data-camera"));
  await map.click({ position: { x: left + (column + 0.5) * scale, y: top + (row + 0.5) * scale } });
}

testInEach("clicks take a bare level to a tested edit, at a phone's width", async (t) => {
  const bare = ROOMS.replace(/[ST]/g, ".");
  const { home, path, page } = await open(t, "hall.txt", bare, NARROW);
  await page.getByText("Click where players start.").waitFor();
  await look(page, `studio-bare-${t.browser}`);
  await clickCell(page, 0, 0);
  await page.getByText("Click where there is something").waitFor();
  await clickCell(page, 5, 0);
  await played(page);
  await page.getByText("Forecast for people").waitFor();
  assert.deepEqual(choicesIn(home), { format_version: 2, start: [0, 0], targets: [[5, 0]] });

  await openTab(page, "What if");
  await press(page, "Open a wall");
  await clickCell(page, 2, 1);
  await page.getByText(/Mean time: down/).waitFor();
  await look(page, `studio-what-if-${t.browser}`);
  await press(page, "Drop them");
  await page.getByText("edits that are not in the file").waitFor({ state: "detached" });
  assert.equal(readFileSync(path, "utf8"), bare);
  assert.deepEqual(readdirSync(home).sort(), ["hall.level.json", "hall.txt"]);
});

testInEach("a key, its door and a region are placed, and undone", async (t) => {
  const { home, page } = await open(t, "hall.txt", ROOMS);
  const undoAt = () => page.getByRole("button", { name: "Undo" }).boundingBox();
  const first = await undoAt();
  await openTab(page, "Place");
  await press(page, "Key");
  await clickCell(page, 0, 7);
  await page.getByText("key \u201cred\u201d at").waitFor();
  await press(page, "Door");
  await clickCell(page, 2, 14);
  await page.locator(".legend").getByText("Locked door").waitFor();
  await press(page, "Region");
  await page.getByPlaceholder("Great hall").fill("<b>East</b>");
  await clickCell(page, 3, 0);
  await clickCell(page, 5, 6);
  await page.getByText("region \u201c<b>East</b>\u201d at").waitFor();
  await look(page, `studio-place-${t.browser}`);
  assert.deepEqual(choicesIn(home).regions, [{ name: "<b>East</b>", at: [3, 0], to: [5, 6] }]);
  await page.getByRole("button", { name: "Save the report", disabled: false }).waitFor();
  assert.deepEqual(await undoAt(), first);
  await press(page, "Undo");
  await page.getByText("region \u201c").waitFor({ state: "detached" });
  assert.deepEqual(Object.keys(choicesIn(home)), ["format_version", "keys", "doors"]);
});

testInEach("a saved file is played again, and half of one keeps the view", async (t) => {
  const { path, page } = await open(t, "hall.txt", ROOMS);
  await played(page);
  writeFileSync(path, ROOMS.slice(0, 3));
  await page.getByText(/This is the last version that could be played.*The level has no target\./).waitFor();
  await page.getByText("Forecast for people").waitFor();
  await look(page, `studio-half-written-${t.browser}`);
  writeFileSync(path, ROOMS.replace("S.#", "S.."));
  await page.locator(".change").getByText(/Mean time: down/).waitFor();
  assert.equal(await page.locator(".notice").count(), 0);
  page.stop();
  await page.locator(".hint").getByText("The studio has stopped.").waitFor();
});

testInEach("a bot is watched, and the designer's own run stands among the bots'", async (t) => {
  const { page } = await open(t, "hall.txt", "S......T\n........\n");
  await played(page);
  await openTab(page, "Runs");
  await press(page, "Watch");
  await page.getByLabel("View", { exact: true }).selectOption("Through its eyes");
  await page.locator("dialog").getByRole("button", { name: "Play", exact: true }).waitFor();
  await look(page, `studio-watch-${t.browser}`);
  await press(page, "Close");
  assert.equal(await page.evaluate("document.activeElement.textContent"), "Watch");

  await press(page, "Play from above");
  await press(page, "Start");
  await page.keyboard.down("ArrowRight");
  await press(page, "Continue");
  await page.keyboard.up("ArrowRight");
  await page.getByText(/You finished in 0:0\d, sooner than \d+ of the 24 bots/).waitFor();
  await page.locator(".strip").getByText("You").waitFor();
  await page.locator(".legend").getByText("Your path").waitFor();
  await look(page, `studio-runs-${t.browser}`);
});

testInEach("a rule takes effect at once, and a bad one is refused", async (t) => {
  const { home, page } = await open(t, "hall.txt", ROOMS);
  await played(page);
  await openTab(page, "Set up");
  const speed = page.getByLabel("speed", { exact: true });
  await speed.fill("fast");
  await speed.press("Enter");
  await page.locator(".hint.bad").getByText("speed").waitFor();
  await speed.fill("1,5");
  await speed.press("Enter");
  await page.getByLabel("Reset speed").waitFor();
  await look(page, `studio-set-up-${t.browser}`);
  assert.deepEqual(choicesIn(home).rules, { speed: 1.5 });
  await openTab(page, "Results");
  await page.getByText(/Mean time: up/).waitFor();
});

// Firefox has no WebGL without a screen.
test("a storey is cut away in 3D, and a click there lands on the storey that shows", async (t) => {
  const { home, page } = await open(t, "townhouse.obj");
  await openTab(page, "Place");
  await page.getByLabel("3D").check();
  const heights = [];
  for (const cut of ["All storeys", "0"]) {
    await page.getByLabel("Storeys").selectOption(cut);
    await press(page, "Target");
    await page.locator(".surface canvas").click();
    await page.getByRole("button", { name: /^Remove the target/ }).nth(heights.length).waitFor();
    heights.push(JSON.parse(readFileSync(join(home, "townhouse.level.json"), "utf8")).targets.at(-1)[1]);
    await look(page, `studio-3d-${heights.length}`);
  }
  assert.ok(heights[0] > heights[1] + 2, `${heights}`);
});

test("a link without its token shows nothing of the level", async (t) => {
  const { page } = await open(t, "hall.txt", ROOMS);
  const { origin } = new URL(page.url());
  const stranger = await visit(t, `${origin}/`, origin);
  assert.match(await stranger.getByRole("alert").innerText(), /link/);
  assert.doesNotMatch(await stranger.content(), /hall/);
});
