// A league's site, as a student reads it.
import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { NARROW, PHONE, folder, look, testInEach, understudy, visit, write } from "./harness.js";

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

testInEach("a forfeit's replay says who and why, and leads back", async (t) => {
  const site = join(folder, `forfeit-${t.browser}`);
  mkdirSync(join(folder, "class/quitter"), { recursive: true });
  write("class/quitter/run", "#!/bin/sh\nexit 1\n");
  understudy("league", join(folder, "class"), "-o", site, "--no-sandbox", "--with", "chaser", "--aliases", "none");
  const page = await visit(t, pathToFileURL(join(site, "replays/1.html")).href, "file:", NARROW);
  await page.getByText(/quitter forfeited \(crashed or exited\) at 0\u20130, .* so chaser won/).waitFor();
  await look(page, `league-forfeit-${t.browser}`);
  await page.getByRole("link", { name: "quitter" }).click();
  await page.getByText("It won 0, drew 0 and lost 2.").waitFor();
});
