// Makes the manual's screenshots from the real program. Every player in them is a script or a bot.
// usage: node tools/pictures.js BUILD_FOLDER [NAME...]     It needs Chromium and ffmpeg, and for the Quake map UNDERSTUDY_DATA.
import { execFileSync, spawn } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Locator} Locator */

const [build, wanted] = [resolve(process.argv[2]), process.argv.slice(3)];
const [album, data] = [resolve("docs/pictures"), resolve(process.env.UNDERSTUDY_DATA ?? "../shared/data")];
const cwd = mkdtempSync(join(tmpdir(), "understudy-"));
const env = { ...process.env, PATH: `${build}:${process.env.PATH}` };
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] });
let page = await browser.newPage();
page.setDefaultTimeout(60000);

/** Returns what it prints. @param {string} line */
const shell = (line) => execFileSync("sh", ["-c", `{ ${line}; } 2>&1 || test $? = 3`], { cwd, env, encoding: "utf8" });
const press = (/** @type {string | RegExp} */ name) => page.getByRole("button", { name, exact: true }).first().click();
const headed = (/** @type {string} */ name) => page.getByRole("heading", { name }).first();

/** A file in the scratch folder, or a link. @param {string} place */
async function open(place, width = 1000, height = 640) {
  await page.setViewportSize({ width, height });
  await page.goto(place.startsWith("http") ? place : pathToFileURL(join(cwd, place)).href);
}

/**
 * Saves the window or, with `from`, so many pixels of the page from that part down.
 * @param {string} name
 * @param {Locator} [from]
 */
async function shoot(name, from, height = 560) {
  await page.waitForTimeout(400);
  const top = from && await from.evaluate((part) => part.getBoundingClientRect().top + part.ownerDocument.documentElement.scrollTop);
  const clip = top === undefined ? undefined : { x: 0, y: Math.max(top - 14, 0), width: page.viewportSize()?.width ?? 0, height };
  const input = await page.screenshot({ fullPage: Boolean(clip), clip });
  execFileSync("ffmpeg", ["-v", "error", "-y", "-i", "-", "-vf", "split[a][b];[a]palettegen=reserve_transparent=0[p];[b][p]paletteuse=dither=none",
    join(album, `${name}.png`)], { input });
}

/** Runs commands, and pictures them with what they print. @param {string} name @param {string[]} lines */
async function terminal(name, ...lines) {
  await page.goto("about:blank");
  await page.setViewportSize({ width: 860, height: 100 });
  await page.setContent('<pre style="margin:-8px;padding:14px;background:#1c232b;color:#e9edf1;font:14px/1.4 monospace;white-space:pre-wrap"></pre>');
  await page.locator("pre").evaluate((pre, text) => (pre.textContent = text), lines.map((line) => `$ ${line}\n${shell(line)}`).join(""));
  await shoot(name, page.locator("pre"), (await page.locator("pre").boundingBox())?.height);
}

/** The replay in the open page, stopped at a share of its time. @param {string} name @param {number} share @param {string} [view] */
async function replay(name, share, view) {
  if (view) await page.getByLabel("View").selectOption(view);
  await press("Pause");
  await page.getByLabel("Time").evaluate((/** @type {HTMLInputElement} */ slider, part) => {
    slider.value = String(part * Number(slider.max));
    slider.dispatchEvent(new Event("input"));
  }, share);
  await shoot(name, page.locator(".playback"), (await page.locator(".playback").boundingBox())?.height + 28);
}

/**
 * Runs a command that serves on loopback, for as long as `use` takes.
 * @param {string[]} words
 * @param {(links: string[]) => Promise<void>} use
 */
async function serving(words, use) {
  const server = spawn("understudy", [...words, "--port", "0"], { cwd, env, stdio: ["ignore", "pipe", "inherit"] });
  const links = [];
  for await (const line of createInterface(server.stdout)) if (links.push(line.split(" ").at(-1) ?? "") === (words[0] === "serve" ? 2 : 1)) break;
  await use(links).finally(() => page.goto("about:blank").then(() => server.kill()));
}

/** @param {string} level @param {() => Promise<void>} use */
const inStudio = (level, use) => serving(["studio", level], async ([link]) => {
  await open(link, 1200, 680);
  await page.getByText("200 bot runs.").waitFor();
  await use();
});

/** Goes through the example study, walking a little in each level and then giving up. @param {string} link @param {boolean} pictured */
async function takePart(link, pictured) {
  page = await browser.newPage();
  await open(link, 760, 520);
  await press("I agree, and want to take part");
  for (const onward = page.getByRole("button", { name: /^(Continue|Start)$/ }).or(page.locator(".code")); ;) {
    await page.waitForTimeout(600);
    const label = await onward.first().innerText();
    if (label !== "Continue" && label !== "Start") return;
    for (const group of await page.locator("fieldset:has(input[type=radio])").all()) await group.locator("label").nth(1).click();
    if (pictured && await page.locator("fieldset").count() > 0) pictured = Boolean(await shoot("survey", page.locator("main"), 640));
    await press(label);
    if (label === "Continue") continue;
    await page.keyboard.down("KeyW");
    await page.waitForTimeout(1500);
    await page.keyboard.up("KeyW");
    await page.keyboard.press("Escape");
    await press("Give up");
    await page.waitForTimeout(600);
    await press("Give up");
  }
}

/** @param {string} game @param {string} options @param {number} share @param {string} [view] */
async function gameOf(game, options, share, view) {
  shell(`understudy match ${game} ${options} --games 1 -o ${game} && understudy replay ${game}/recordings.jsonl -o ${game}.html`);
  await open(`${game}.html`, 760);
  await replay(game, share, view);
}

/** @type {Record<string, () => Promise<void>>} Each makes one picture or several. */
const SCENES = {
  quake: () => inStudio(join(data, "levels/quake/lq_e0m1.map"), async () => {
    await page.getByLabel("3D").check();
    await page.waitForTimeout(3000);
    await shoot("quake");
  }),
  studio: () => inStudio("examples/levels/keep.tmx", () => shoot("studio")),
  "what-if": () => inStudio("examples/levels/townhouse.obj", async () => {
    await page.getByRole("tab", { name: "What if" }).click();
    await press("Open a wall");
    await page.locator(".surface canvas").first().click({ position: { x: 352, y: 380 } });
    await page.getByText("What that changes").waitFor();
    await page.getByText("200 bot runs.").waitFor();
    await page.getByLabel("3D").check();
    await shoot("what-if");
  }),
  async playtest() {
    shell("understudy playtest examples/levels/keep.tmx --rules rules.json -o keep");
    await open("keep/report.html");
    await shoot("forecast", page.locator("body"), 1220);
    await shoot("pacing", headed("Pacing"), 440);
    await shoot("personas", headed("The bots"), 620);
    shell("understudy playtest examples/levels/townhouse.obj -o house");
    await open("house/report.html");
    await shoot("storeys", page.getByText("where they pass").first(), 920);
    await terminal("require", "understudy playtest examples/levels/caves.txt --rules rules.json --require 'median_time<=60' -q -o check; echo $?");
  },
  async check() {
    shell("understudy check examples/levels/vault.tmx -o vault; understudy level examples/levels/keep.tmx -o keep.svg");
    await open("vault/report.html");
    await page.getByText("Trap 1").first().evaluate((part) => part.closest("details")?.setAttribute("open", ""));
    await shoot("check", headed("What is proved"), 440);
    await open("keep.svg", 960, 760);
    await shoot("level");
  },
  async compare() {
    shell("understudy compare examples/levels/depot-before.txt examples/levels/depot-after.txt --rules rules.json -o edit");
    await open("edit/report.html");
    await shoot("compare", headed("The edit, and what it changes"), 860);
  },
  async analysis() {
    shell("understudy playtest examples/levels/museum.txt --runs 60 -o pilot; understudy styles pilot/runs.csv --levels examples/levels -o styles");
    await open("styles/report.html");
    await shoot("styles", page.locator("body"), 1020);
    shell("understudy stats styles/styles.csv --by style --groups 1,2 --use time,distance -o groups");
    await open("groups/report.html");
    await shoot("groups", page.locator("body"), 860);
    shell("understudy sweep examples/levels/museum.txt --vary memory=10,100,1000 --vary curiosity=0:2:3 -o sweep");
    await open("sweep/report.html");
    await shoot("sweep", headed("What each setting does"), 820);
    shell("understudy playtest examples/levels/museum.txt --runs 24 --bot persona:pace=0.7 -o slow");
    shell("understudy playtest examples/levels/museum.txt --people slow/runs.csv -o fit");
    await open("fit/report.html");
    await shoot("fit", headed("How far to trust"), 430);
  },
  async study() {
    await serving(["serve", "examples/study.json", "--db", "study.db"], async ([link, dashboard]) => {
      for (const first of [true, false]) await takePart(link, first);
      await open(dashboard, 1000, 720);
      await page.getByText("joined").first().waitFor();
      await shoot("dashboard");
    });
    await terminal("export", "understudy export --db study.db -o results -q", "ls results", "cut -d, -f1-7 results/attempts.csv | head -4");
  },
  "first-person": () => serving(["serve", "--levels", "examples/levels"], async ([link]) => {
    await open(link, 900, 520);
    await press("townhouse, First person");
    await press("Start");
    await page.waitForTimeout(1500);
    await shoot("first-person");
  }),
  async league() {
    shell("mkdir bots; cp -r examples/bots/python bots/python-kit; cp -r examples/bots/c bots/c-kit; echo '{\"turns\": 200}' > short.json");
    await terminal("league-check", "understudy league bots --check --rules short.json");
    shell("understudy league bots -o site --rules short.json --with chaser --with tactician");
    await open("site/index.html");
    await shoot("league", page.locator("body"), 620);
  },
  async games() {
    await gameOf("soccer", "--players tactician,chaser", 0.32);
    await gameOf("hockey", "", 0.3);
    await gameOf("marble", "--level snail --players expert", 0.7);
    await gameOf("towers", "--players average:caution=2,observant", 0.9, "mind");
    shell("understudy experiment --players 90 --games 4 -o experiment");
    await open("experiment/report.html");
    await shoot("experiment", headed("Who won"), 660);
  },
  async embed() {
    symlinkSync(join(build, "tests"), join(cwd, "build"));
    shell("understudy navigate garden -o garden");
    await open("garden/report.html", 860);
    await replay("navigate", 0.55);
    await terminal("embed", "build/playtest", "build/director");
    await terminal("director", `echo '{"player":"p1","difficulty":"easy","outcome":"win"}' | understudy director --difficulties easy,medium,hard --state director.db`);
  },
};

try {
  cpSync("examples", join(cwd, "examples"), { recursive: true });
  shell(`echo '{"speed": 4, "sight": 7}' > rules.json`);
  for (const name of wanted.length > 0 ? wanted : Object.keys(SCENES)) await SCENES[name]();
} finally {
  await browser.close();
  rmSync(cwd, { recursive: true });
}
