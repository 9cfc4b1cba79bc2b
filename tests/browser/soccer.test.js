// Plays soccer in Chromium, by keys and by touch. The player is a script.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { DESK, PHONE, ended, folder, look, press, serve, stateOf, until, visit, write } from "./harness.js";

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
    await ended(page);
  }
});
