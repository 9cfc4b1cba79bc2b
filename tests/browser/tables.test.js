// Plays hockey and marble in Chromium, with the mouse and by touch. The player is a script.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESK, PHONE, ended, folder, look, press, serve, stateOf, understudy, until, visit, write } from "./harness.js";

async function slide(page, from, to) {
  const touch = await page.context().newCDPSession(page);
  for (const [type, [x, y]] of [["touchStart", from], ["touchMove", to]]) await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }] });
}

test("an imitator plays alike in the page and the server, against a paddle that follows the mouse or a finger", async (t) => {
  const model = join(folder, "me.model");
  understudy("match", "hockey", "--games", "2", "-o", folder);
  understudy("imitate", "hockey", join(folder, "recordings.jsonl"), "-o", model);
  const { link } = await serve(t, ["--opponent", model, "--rules", write("short.json", '{"time_limit": 5}')]);
  for (const device of [DESK, PHONE]) {
    const page = await visit(t, link, link, device);
    await press(page, "against the bot, me.model");
    await press(page, "Start");
    await (device === DESK ? page.mouse.move(556, 541) : slide(page, [200, 600], [260, 516]));
    await until(page, (state) => Math.abs(state["paddle.x"] - 0.78) < 0.05 && Math.abs(state["paddle.y"] - 1.62) < 0.05 && state.ticks > 60);
    await look(page, `hockey-${device.viewport.width}`);
    // The page goes on only if the server's hashes were its own.
    await ended(page);
  }
  understudy("replay", join(folder, "recordings.jsonl"), "--run", "1", "-o", join(folder, "game.html"));
  const page = await visit(t, pathToFileURL(join(folder, "game.html")).href, "file:");
  await page.getByLabel("View").selectOption("mind");
  await page.getByLabel("Time").fill("9");
  await look(page, "hockey-replay");
  await page.goto(pathToFileURL(`${model}.html`).href);
  assert.ok(await page.getByRole("img", { name: "Timeline" }).locator("rect").count() > 100);
  await look(page, "imitation");
});

test("the marble is rolled home with the mouse, and into a hole by touch", async (t) => {
  const { link } = await serve(t, ["--levels", write("lane.maze", "maze 1\nsize 5 3\nstart 2.5 1.5\nfinish 4 1.5\nhole 1 1.5\nwall 2 0 3 0.7")]);
  for (const device of [DESK, PHONE]) {
    const page = await visit(t, link, link, device);
    await press(page, "lane, From above");
    await press(page, "Start");
    if (device === PHONE) await slide(page, [200, 600], [170, 600]);
    for (const x of device === DESK ? [480, 540] : []) {
      await page.mouse.move(x, 400);
      await page.waitForTimeout(300);
    }
    await page.getByRole("heading", { name: device === DESK ? "Well done" : "The ball fell in" }).waitFor();
    await ended(page);
    assert.equal((await stateOf(page)).depth > 0, device === PHONE);
  }
  understudy("match", "marble", "--level", "zigzag", "--games", "1", "-o", folder);
  understudy("replay", join(folder, "recordings.jsonl"), "-o", join(folder, "game.html"));
  const page = await visit(t, pathToFileURL(join(folder, "game.html")).href, "file:");
  await page.getByLabel("Time").fill("20");
  await look(page, "marble-replay");
});
