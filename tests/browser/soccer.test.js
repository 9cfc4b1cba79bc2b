// Plays soccer in Chromium, by keys and by touch. The player is a script.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESK, PHONE, folder, look, press, serve, stateOf, understudy, until, visit, write } from "./harness.js";

test("the game waits for each move, and minimax plays alike in the page and the server", async (t) => {
  write("short.json", '{"turns": 6, "width": 31}');
  const { link } = await serve(t, ["--opponent", "minimax", "--rules", join(folder, "short.json")]);
  for (const device of [DESK, PHONE]) {
    const page = await visit(t, link, link, device);
    await press(page, "against the bot, minimax");
    await press(page, "Start");
    await page.waitForTimeout(400);
    const start = await stateOf(page);
    assert.equal(start.turn, 0);
    await (device === DESK ? page.keyboard.press("ArrowLeft") : page.touchscreen.tap(1, 356 + 11.87 * (start.team[0].y - 6)));
    await until(page, (state) => state.turn === 2);
    const [{ x, y }] = (await stateOf(page)).team;
    // Only its own goalie can be in the way.
    assert.ok(y === start.team[0].y && (x === start.team[0].x - 1 || (x === 1 && y === 6)));
    assert.equal(await page.getByRole("timer").textContent(), "Moves left: 2");
    await look(page, `soccer-${device.viewport.width}`);
    await page.keyboard.down("KeyX");
    await page.getByRole("heading", { name: "A draw, 0 \u2013 0" }).waitFor();
    await page.getByRole("button", { name: "Continue" }).waitFor();
  }
});

test("a league's site leads from the ladder to a bot, a replay and the cross table", async (t) => {
  const site = join(folder, "site");
  mkdirSync(join(folder, "bots"));
  for (const count of [3, 4, 24]) {
    const graded = Array.from({ length: count }, (_, i) => ["--with", `chaser:blunder=${i / 25}`]).flat();
    understudy("league", join(folder, "bots"), "-o", site, "--no-sandbox", "--with", "tactician", ...graded,
      "--schedule", count > 9 ? "divisions" : "round-robin");
    const page = await visit(t, pathToFileURL(join(site, "index.html")).href, "file:", count > 3 ? {} : PHONE);
    await look(page, `league-${count}`);
    await page.getByRole("link", { name: "Cross table" }).click();
    await look(page, `league-cross-${count}`);
    await page.getByRole("link", { name: "tactician" }).click();
    await look(page, `league-bot-${count}`);
    await page.getByRole("link", { name: "Watch" }).first().click();
    await page.getByLabel("Time").fill("30");
    assert.match(await page.getByRole("heading").textContent(), /tactician/);
    await look(page, `league-replay-${count}`);
  }
});
