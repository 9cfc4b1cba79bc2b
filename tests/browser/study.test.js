// Takes part in studies in Chromium, with real keys, mouse and touch. The participants are scripts.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { PHONE, exported, folder, giveUp, hold, look, press, serve, stateOf, understudy, until, visit, write } from "./harness.js";

const HOSTILE = `=<img src=x onerror='window.ran=1'>`;
const DESK = { viewport: { width: 960, height: 600 } };

/** For one who faces east. A slow machine overshoots, so it then comes back. */
async function walkTo(page, axis, goal) {
  for (let gap, tries = 0; Math.abs(gap = goal - (await stateOf(page))[`position.${axis}`]) > 0.6; tries++) {
    assert.ok(tries < 40, `${axis} never came to ${goal}`);
    await hold(page, { x: "sw", y: "ad" }[axis][Number(gap > 0)], (state) => (goal - state[axis]) * Math.sign(gap) < 0.5);
  }
}

/** Notes every state that the page shows, by its tick. */
async function watchStates(page, states) {
  await page.exposeFunction("shown", (text) => states.set(JSON.parse(text).ticks, JSON.parse(text)));
  await page.addInitScript(`new MutationObserver((changes) => changes.forEach(({ target, oldValue }) => {
    if (oldValue) shown(oldValue);
    shown(target.dataset.state);
  })).observe(document, { subtree: true, attributeFilter: ["data-state"], attributeOldValue: true })`);
  await page.reload();
}

function assertSameRun(rows, states) {
  assert.equal(Number(rows.at(-1).t) * 20 + 0.5 | 0, Math.max(...states.keys()));
  for (const row of rows) {
    const state = states.get(Math.round(row.t * 20));
    assert.ok(Math.hypot(row.x - state["position.x"], row.y - state["position.y"]) < 1e-3, `at ${row.t} s`);
    assert.ok(Math.abs(((row.heading - state.heading + 540) % 360) - 180) < 0.01, `at ${row.t} s`);
  }
}

function ownStudy(name, level, more) {
  write(`${name}.txt`, level);
  write(`${name}.json`, JSON.stringify(
    { title: HOSTILE, consent: HOSTILE, steps: [{ kind: "play", level: `${name}.txt` }], ...more }));
  return [join(folder, `${name}.json`), "--db", join(folder, `${name}.db`)];
}

async function begin(t, server, options = DESK, states = new Map()) {
  const page = await visit(t, server.link, server.link, options);
  await watchStates(page, states);
  await page.getByRole("button", { name: "I agree" }).click();
  await press(page, "Start");
  return page;
}

test("the example study runs from consent to code, and its export is what the page showed", async (t) => {
  const server = await serve(t, ["examples/study.json", "--db", join(folder, "study.db")]);
  const page = await visit(t, `${server.link}?PROLIFIC_PID=abc123`, server.link, DESK);
  const states = new Map();
  await watchStates(page, states);
  await page.getByText("Before you start").waitFor();
  await look(page, "consent");
  assert.deepEqual(exported("study.db", "participants"), []);
  await page.getByRole("button", { name: "I agree" }).click();
  await press(page, "Continue");

  await page.getByText("Try the controls").waitFor();
  await look(page, "ready");
  await page.keyboard.press("Enter");
  await until(page, ({ ticks }) => ticks > 2);
  await look(page, "first-person");
  await hold(page, "w", ({ x }) => x > 5.7);
  await walkTo(page, "x", 4.5);
  await walkTo(page, "y", 9);
  await hold(page, "w", ({ x }) => x > 13.6);
  await page.keyboard.down("a");
  await page.getByText("Well done").waitFor();
  await page.keyboard.up("a");
  assert.equal(await page.getByRole("status").innerText(), "Found 2 of 2");
  await press(page, "Continue");

  await page.getByText("The first place").waitFor();
  states.clear();
  await page.reload();
  await press(page, "Start");
  await hold(page, "ArrowUp", ({ ticks }) => ticks > 25);
  await hold(page, "ArrowRight", ({ ticks }) => ticks > 35);
  await page.reload();
  await page.getByText("Paused").waitFor();
  await look(page, "paused");
  await press(page, "Carry on");
  await hold(page, "w", ({ ticks }) => ticks > 70);
  await giveUp(page);
  const shown = await page.locator(".curtain").innerText();
  const rows = exported("study.db", "runs");
  assertSameRun(rows, states);
  assert.ok(Math.hypot(rows[0].x - rows.at(-1).x, rows[0].y - rows.at(-1).y) > 1);
  // A time such as 3.55 may be rounded either way.
  assert.ok(Math.abs(shown.match(/played for (\S+) seconds/)[1] - rows.at(-1).t) < 0.051, shown);
  await press(page, "Continue");
  await press(page, "Start");
  await hold(page, "w", ({ ticks }) => ticks > 20);
  await look(page, "museum");
  await giveUp(page);
  await press(page, "Continue");

  await page.getByLabel("Under half").check();
  await press(page, "Continue");
  await page.getByAltText("Picture 2").click();
  await look(page, "pictures");
  await press(page, "Continue");
  await page.getByLabel("Over 7 hours").check();
  await page.getByLabel("They once were").check();
  await page.getByLabel("Strongly agree").check();
  await page.getByRole("textbox").pressSequentially(HOSTILE);
  await page.reload();
  await page.getByRole("textbox").waitFor();
  await look(page, "survey");
  await press(page, "Continue");
  const code = await page.locator(".code").innerText();
  await look(page, "end");
  await page.reload();
  assert.equal(await page.locator(".code").innerText(), code);

  const [person, ...others] = exported("study.db", "participants");
  assert.deepEqual([person.recruit, person.code, person.hours, person.lost, person.remarks, others], ["abc123", code, "Over 7 hours", "5", `'${HOSTILE}`, []]);
  const attempts = exported("study.db", "attempts");
  assert.deepEqual(attempts.map(({ status, reloads }) => [status, reloads]), [["finished", "0"], ["given_up", "1"], ["given_up", "0"]]);
  assert.ok(attempts[0].frame_rate > 0);
  t.diagnostic(`${attempts[0].frame_rate} frames a second`);

  const dashboard = await visit(t, server.dashboard, server.link);
  await dashboard.getByText("1 participant joined, and 1 completed").waitFor();
  await dashboard.getByText(HOSTILE).waitFor();
  await look(dashboard, "dashboard");
  await dashboard.getByRole("button", { name: "Watch" }).last().click();
  await dashboard.getByText(/^0:01 \//).waitFor();
  await look(dashboard, "watching");
  await press(dashboard, "Close");
  understudy("replay", join(folder, "study.db"), "--run", attempts[0].run, "-o", join(folder, "replay.html"));
  dashboard.on("dialog", (dialog) => dialog.accept());
  await press(dashboard, "Delete");
  await dashboard.getByText("0 participants joined").waitFor();
  assert.equal(await dashboard.evaluate("window.ran"), undefined);
  await dashboard.goto(`${server.link}dashboard#wrong`);
  await dashboard.getByText("needs the token").waitFor();

  const file = pathToFileURL(join(folder, "replay.html")).href;
  const replay = await visit(t, file, file);
  const [slider, picture] = [replay.getByLabel("Time"), () => replay.locator("canvas").evaluate((canvas) => canvas.toDataURL())];
  await replay.getByLabel("Speed").selectOption("8");
  await replay.getByRole("button", { name: "Play" }).waitFor();
  assert.equal(await slider.inputValue(), attempts[0].seconds);
  const atTheEnd = await picture();
  await slider.press("Home");
  await replay.getByText(/^0:00 \//).waitFor();
  assert.notEqual(await picture(), atTheEnd);
  await replay.getByLabel("Speed").selectOption("0.25");
  await press(replay, "Play");
  await press(replay, "Pause");
  await replay.getByLabel("View").selectOption("above");
  await slider.press("End");
  await look(replay, "replay");
});

test("a run loses nothing to a killed server, a hidden tab and a reload", async (t) => {
  const study = ownStudy("outage", `S${".".repeat(60)}T\n`, { view: "above" });
  const server = await serve(t, study);
  const states = new Map();
  const page = await begin(t, server, DESK, states);
  await hold(page, "d", ({ ticks }) => ticks > 30);
  await server.kill();
  await page.keyboard.down("d");
  await page.getByRole("alert").getByText("cannot be reached").waitFor();
  await page.keyboard.up("d");
  // A headless tab is never hidden, so it is told that it is.
  for (const hidden of [true, false]) {
    await page.evaluate(`Object.defineProperty(document, "hidden", { value: ${hidden}, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"))`);
  }
  await page.getByText("Paused").waitFor();
  await page.goto("about:blank");
  await serve(t, study, new URL(server.link).port);
  await page.goto(server.link);
  await page.getByRole("button", { name: "I am p-" }).click();
  await press(page, "Carry on");
  await page.route("**/api/inputs", async (route) => {
    await route.fetch();
    await route.abort();
  }, { times: 2 });
  const later = (await stateOf(page)).ticks + 30;
  await hold(page, "a", ({ ticks }) => ticks > later);
  await giveUp(page);
  const rows = exported("outage.db", "runs");
  assertSameRun(rows, states);
  assert.ok(exported("outage.db", "attempts")[0].hidden >= 1);
  assert.equal(await page.evaluate("window.ran"), undefined);
});

test("the mouse turns in first person, and leads the way from above", async (t) => {
  const server = await serve(t, []);
  const page = await visit(t, server.link, server.link, DESK);
  await page.getByText("Choose a game").waitFor();
  await look(page, "free-play");
  await press(page, "old-town, First person");
  await press(page, "Start");
  const { heading } = await stateOf(page);
  await page.mouse.move(300, 300);
  await page.mouse.down();
  await page.mouse.move(600, 300, { steps: 5 });
  await page.mouse.up();
  await until(page, (state) => state.heading !== heading);
  await giveUp(page);
  await press(page, "Choose another game");
  await press(page, "tutorial, From above");
  await press(page, "Start");
  await page.mouse.move(900, 300);
  await page.mouse.down();
  await until(page, ({ x, y }) => x > 4 && Math.abs(y - 3.5) < 0.2);
  await look(page, "above");
});

test("on a phone one thumb walks and the other turns", async (t) => {
  const server = await serve(t, ownStudy("phone", ".........\n.S......T\n.........\n", { rules: { start_heading: 0 } }));
  const page = await begin(t, server, PHONE);
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: 280, y: 400 });
  await touch("touchMove", { x: 300, y: 400 });
  await touch("touchEnd");
  await until(page, ({ heading }) => heading > 3 && heading < 10);
  await touch("touchStart", { x: 90, y: 500 });
  await touch("touchMove", { x: 90, y: 420 });
  await until(page, ({ x }) => x > 4);
  await look(page, "phone");
  await touch("touchMove", { x: 75, y: 420 });
  await page.getByText("Well done").waitFor();
  await touch("touchEnd");
  await press(page, "Continue");
  page.on("dialog", (dialog) => dialog.accept());
  await press(page, "Withdraw, and delete my data");
  await page.getByText("Your data is deleted").waitFor();
  assert.deepEqual(exported("phone.db", "participants"), []);
});

test("on a grid each press is one move", async (t) => {
  const rules = JSON.parse(readFileSync("examples/map-in-hand.json", "utf8"));
  const page = await begin(t, await serve(t, ownStudy("grid", readFileSync("examples/levels/cellar.txt"), { rules })));
  await until(page, ({ ticks }) => ticks > 2);
  for (const key of ["ArrowLeft", "ArrowDown", "ArrowLeft", "ArrowLeft"]) {
    await page.keyboard.press(key);
    const later = (await stateOf(page)).ticks + 5;
    await until(page, ({ ticks }) => ticks > later);
  }
  const state = await stateOf(page);
  assert.deepEqual([state["position.x"], state["position.y"]], [4.5, 7.5]);
  await look(page, "grid");
});

test("a level with doors and keys comes out the same in the page as on the server", async (t) => {
  const server = await serve(t, ["--levels", "examples/levels/keep.tmx"]);
  const page = await visit(t, server.link, server.link, DESK);
  await press(page, "keep, From above");
  await press(page, "Start");
  await hold(page, "w", ({ ticks }) => ticks > 30);
  await look(page, "keep");
  await giveUp(page);
});

test("a judge must watch each replay, and their ratings last through a reload and are stored", async (t) => {
  const rows = [0, 1, 2, 3, 4, 5].map((time) => `a,script,tutorial,${time},${2.5 + time % 2},3.5`);
  write("people.csv", ["run,player,level,t,x,y", ...rows].join("\n"));
  const step = { kind: "judge", level: resolve("examples/levels/tutorial.txt"), people: "people.csv", each: 1, seconds: 5 };
  const server = await serve(t, ownStudy("judging", "", { steps: [step] }));
  const page = await visit(t, server.link, server.link, { viewport: { width: 375, height: 667 } });
  await page.getByRole("button", { name: "I agree" }).click();
  for (const [realism, person] of [["Entirely", "Yes"], ["Not at all", "No, a bot"]]) {
    await page.getByText(`(${realism === "Entirely" ? 1 : 2} of 2)`).waitFor();
    await page.getByLabel("Time").press("End");
    await page.waitForTimeout(100);
    assert.ok(await page.getByRole("button", { name: "Watch to the end" }).isDisabled());
    await page.getByLabel(realism).check();
    await page.getByLabel(person).check();
    await look(page, "judging");
    if (person === "Yes") await page.reload();
    await press(page, "Continue");
  }
  await page.locator(".code").waitFor();
  const judgements = exported("judging.db", "judgements");
  assert.deepEqual(judgements.map(({ realism, person }) => realism + person), ["51", "10"]);
  assert.deepEqual(judgements.map(({ kind }) => kind).sort(), ["person", "persona"]);
});
