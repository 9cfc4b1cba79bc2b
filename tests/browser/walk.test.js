// Plays walk in Chromium, and looks at the animat's replay. The player is a script.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, ended, folder, hold, look, press, serve, stateOf, understudy, until, visit, write } from "./harness.js";

async function startCourse(t, device) {
  write("course.txt", "S.......T\nheights\n000333333\ncrawl 5 0 2 1\n");
  write("study.json", JSON.stringify({ title: "A test", consent: "Agree?", game: "walk", steps: [{ kind: "play", level: "course.txt" }] }));
  const { link } = await serve(t, [join(folder, "study.json"), "--db", join(folder, "study.db")]);
  const page = await visit(t, link, link, device);
  await page.getByRole("button", { name: "I agree" }).click();
  await press(page, "Start");
  return page;
}

test("a player jumps a hurdle and crouches under a ceiling by the keys", async (t) => {
  const page = await startCourse(t);
  await page.keyboard.down("ArrowRight");
  await until(page, ({ x, collisions }) => x > 2.7 && collisions > 0);
  await page.keyboard.press("Space");
  await until(page, ({ x }) => x > 4.7);
  await look(page, "walk");
  await hold(page, "c", ({ x }) => x > 6);
  // The page goes on only if the server's hashes were its own.
  await ended(page);
});

test("a second finger does both", async (t) => {
  const page = await startCourse(t, PHONE);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: 100, y: 500, id: 0 });
  await touch("touchMove", { x: 180, y: 500, id: 0 });
  await until(page, ({ x }) => x > 2.7);
  await touch("touchStart", { x: 180, y: 500, id: 0 }, { x: 300, y: 400, id: 1 });
  await until(page, ({ x }) => x > 5);
  assert.ok((await stateOf(page)).crouched);
  await look(page, "walk-phone");
  await ended(page);
});

test("a replay on a scene shows the storey that the animat is on", async (t) => {
  understudy("navigate", "examples/levels/townhouse.obj", "--runs", "1", "--explore", "0", "-o", join(folder, "house.html"));
  const replay = await visit(t, pathToFileURL(join(folder, "house.html")).href, "file:");
  await press(replay, "Pause");
  /** The hall's middle is floor on the ground storey, and the gallery's well on the next. */
  const hallIsLight = async (time) => {
    await replay.getByLabel("Time").fill(String(time));
    return replay.locator("canvas").evaluate(async (canvas) => {
      await new Promise((done) => globalThis.requestAnimationFrame(() => globalThis.requestAnimationFrame(done)));
      const pen = canvas.cloneNode().getContext("2d");
      pen.drawImage(canvas, 0, 0);
      const { data } = pen.getImageData(canvas.width / 2 - 10, canvas.height * 0.56, 20, 20);
      return data.filter((red, i) => i % 4 === 0 && red > 150).length > 200;
    });
  };
  const { states } = JSON.parse(await replay.locator("#recording").textContent());
  // The next storey is 3.2 m up, at five cells to a metre.
  const upstairs = states.find((row) => Math.abs(row[4] - states[0][4] - 16) < 0.1);
  assert.deepEqual([await hallIsLight(0), await hallIsLight(upstairs[0])], [true, false]);
  await look(replay, "navigate-house");
});

test("a replay shows the animat's mind, and the trials can be played and judged", async (t) => {
  understudy("navigate", "roaming", "--runs", "1", "-o", join(folder, "walk.html"));
  const replay = await visit(t, pathToFileURL(join(folder, "walk.html")).href, "file:");
  const picture = () => replay.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  const first = await picture();
  await replay.getByLabel("Time").fill("100");
  await look(replay, "navigate");
  assert.notEqual(await picture(), first);
  for (const word of [/whisker/i, /reward/i]) assert.match(await replay.locator("body").innerText(), word);

  const free = await serve(t, []);
  const page = await visit(t, free.link, free.link);
  await look(page, "walk-menu");
  await press(page, "garden, From above");
  await press(page, "Start");
  await hold(page, "ArrowUp", ({ y }) => y < 2);

  const { link } = await serve(t, ["examples/trials/judge.json", "--db", join(folder, "judge.db")]);
  const judge = await visit(t, link, link, PHONE);
  await judge.getByRole("button", { name: "I agree" }).click();
  await press(judge, "Continue");
  await judge.getByText("(1 of 2)").waitFor();
  await judge.waitForTimeout(1000);
  await look(judge, "walk-judging");
});
