// Plays towers in Chromium, against the robot in WebAssembly. The player is a script.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { DESK, PHONE, ended, folder, hold, look, press, serve, stateOf, understudy, until, visit, write } from "./harness.js";

test("the robot that adapts plays alike in the page and the server, shows its belief, and remembers", async (t) => {
  const database = join(folder, "free.db");
  const { link } = await serve(t, ["--db", database]);
  const page = await visit(t, link, link, DESK);
  await page.getByRole("heading", { name: "towers" }).waitFor();
  await look(page, "towers-offer");
  await press(page, "against the bot, adaptive");
  await look(page, "towers-ready");
  await press(page, "Start");
  await until(page, (state) => state.ticks > 20);
  await look(page, "towers-warming");
  await hold(page, "ArrowRight", (state) => state.towers[0].lit === 1 || state.winner >= 0);
  await look(page, "towers-playing");
  await page.getByRole("heading", { name: "The robot won" }).waitFor();
  await ended(page);
  await page.getByRole("img", { name: "belief" }).waitFor();
  await look(page, "towers-belief");
  const end = await stateOf(page);
  assert.equal(end.towers[0].lit > 0, true);

  understudy("replay", database, "-o", join(folder, "game.json"));
  const { ticks, states } = JSON.parse(readFileSync(join(folder, "game.json"), "utf8"));
  assert.equal(ticks, end.ticks);
  assert.ok(Math.abs(states.at(-1).at(-2) - end["seat1.rounds"].at(-1).skill) < 1e-3);

  await press(page, "Play again");
  await page.getByRole("button", { name: "Start" }).waitFor();
  assert.equal((await stateOf(page))["seat1.speed"], end["seat1.speed"]);
});

test("a phone steers by touch, and a study keeps the robot's belief to itself", async (t) => {
  const study = join(folder, "study.json");
  writeFileSync(study, JSON.stringify({ title: "T", consent: "Agree?", game: "towers", steps: [{ kind: "play" }] }));
  const { link } = await serve(t, [study, "--db", join(folder, "study.db")]);
  const page = await visit(t, link, link, PHONE);
  await press(page, "I agree, and want to take part");
  await press(page, "Start");
  const touch = await page.context().newCDPSession(page);
  for (const [type, x] of [["touchStart", 200], ["touchMove", 120]]) await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y: 580 }] });
  await until(page, (state) => state.pressing === 1);
  await look(page, "towers-phone");
  await page.reload();
  await press(page, "Carry on");
  await ended(page);
  assert.equal(await page.getByRole("img", { name: "belief" }).count(), 0);
});

test("a match's replay and a report of ratings are shown", async (t) => {
  understudy("match", "towers", "--games", "2", "-o", folder);
  understudy("replay", join(folder, "recordings.jsonl"), "--run", "2", "-o", join(folder, "game.html"));
  const page = await visit(t, pathToFileURL(join(folder, "game.html")).href, "file:");
  await page.getByLabel("View").selectOption("mind");
  await page.getByLabel("Time").fill("5");
  await look(page, "towers-replay");
  const rows = Array.from({ length: 300 }, (_, i) => `p${i % 7},p${7 + (i % 5)},${(i * 7) % 4},${i % 3}`);
  write("results.csv", ["a,b,score_a,score_b", ...rows].join("\n"));
  understudy("rate", join(folder, "results.csv"), "-o", join(folder, "rated"));
  await page.goto(pathToFileURL(join(folder, "rated", "report.html")).href);
  assert.equal(await page.locator("table").first().locator("tbody tr").count(), 12);
  await look(page, "ratings");
});
