// What the tests in a browser share. CHROMIUM and FIREFOX name the browsers if they are not on the PATH, and
// UNDERSTUDY_SCREENSHOTS a folder for pictures of the pages.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { chromium, firefox } from "playwright-core";

const PROGRAM = resolve(process.env.UNDERSTUDY ?? "build/understudy");

export const DESK = { viewport: { width: 960, height: 700 } };
export const NARROW = { viewport: { width: 375, height: 667 } };
export const PHONE = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

// Each file of tests runs in a process of its own, and so has its own folder and browsers.
export const folder = mkdtempSync(join(tmpdir(), "understudy-"));
/** For Chromium, before its first page. */
export const flags = [];
const browsers = {};

after(async () => {
  for (const browser of Object.values(browsers)) await browser.close();
  rmSync(folder, { recursive: true });
});

/** Into the folder. Returns the path. */
export function write(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

export function understudy(...words) {
  execFileSync(PROGRAM, [...words, "--quiet"]);
}

const programOf = (one, other) => execFileSync("sh", ["-c", `command -v ${one} || command -v ${other}`]).toString().trim();
const LAUNCHERS = {
  Chromium: () => chromium.launch({ executablePath: process.env.CHROMIUM ?? programOf("chromium", "chromium-browser"), args: flags }),
  // This channel drives an ordinary Firefox, by WebDriver BiDi.
  Firefox: () => firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX ?? programOf("firefox-esr", "firefox") }),
};

/** As test(), once in each browser. Other tests run in Chromium. */
export function testInEach(name, body) {
  for (const browser of Object.keys(LAUNCHERS)) test(`${name}, in ${browser}`, (t) => body(Object.assign(t, { browser })));
}

/** A studio on loopback, until the test ends. Returns its page. */
export async function openStudio(t, words, options) {
  const server = spawn(PROGRAM, ["studio", ...words], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  const [line] = await once(createInterface(server.stdout), "line");
  const link = line.split(" ").at(-1);
  return Object.assign(await visit(t, link, new URL(link).origin, options), { stop: () => server.kill() });
}

/** A server on loopback, until the test ends. */
export async function serve(t, words, port = 0) {
  const server = spawn(PROGRAM, ["serve", ...words, "--port", port], { stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => server.kill());
  const links = [];
  for await (const line of createInterface(server.stdout)) if (links.push(line.split(" ").at(-1)) === 2) break;
  return { link: links[0], dashboard: links[1], kill: () => Promise.all([once(server, "exit"), server.kill("SIGKILL")]) };
}

/**
 * Opens a page, and fails the test on any script error or request that does not start with `home`. With the option
 * `beside`, it is another tab of that page's browser.
 */
export async function visit(t, url, home, options = {}) {
  const name = t.browser ?? "Chromium";
  const browser = (browsers[name] ??= await LAUNCHERS[name]());
  const context = options.beside?.context() ?? await browser.newContext({ viewport: { width: 1200, height: 900 }, ...options });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /^Failed to load resource|GPU stall/.test(message.text()) || faults.push(message.text()));
  page.on("request", (request) => [home, "data:"].some((start) => request.url().startsWith(start)) || faults.push(request.url()));
  await page.goto(url);
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/** Checks that the page fits its width. */
export async function look(page, name) {
  assert.ok(await page.evaluate("document.documentElement.scrollWidth") <= page.viewportSize().width, `${name} is too wide`);
  const album = process.env.UNDERSTUDY_SCREENSHOTS;
  if (album) await page.screenshot({ path: join(album, `${name}.png`), fullPage: await page.locator(".stage").count() === 0 });
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const stateOf = async (page) => JSON.parse(await page.locator(".stage").getAttribute("data-state"));

export async function until(page, condition) {
  for (const deadline = Date.now() + 30000; ; await page.waitForTimeout(10)) {
    const state = await stateOf(page);
    if (condition({ ...state, x: state["position.x"], y: state["position.y"] })) return;
    assert.ok(Date.now() < deadline, `${condition} never held; the state is ${JSON.stringify(state)}`);
  }
}

/** Waits until the pixel at these shares of the canvas's width and height passes a test of its red, green and blue. */
export async function pixelIs(page, place, condition) {
  for (const deadline = Date.now() + 30000; ; await page.waitForTimeout(10)) {
    // From a copy, as the browser warns of a canvas that is read often.
    const pixel = await page.locator("canvas").evaluate((canvas, [x, y]) => {
      const pen = canvas.cloneNode().getContext("2d");
      pen.drawImage(canvas, 0, 0);
      return [...pen.getImageData(canvas.width * x, canvas.height * y, 1, 1).data];
    }, place);
    if (condition(...pixel)) return;
    assert.ok(Date.now() < deadline, `${condition} never held; the pixel is ${pixel}`);
  }
}

export async function hold(page, key, condition) {
  await page.keyboard.down(key);
  await until(page, condition);
  await page.keyboard.up(key);
}

export async function giveUp(page) {
  await page.keyboard.press("Escape");
  await press(page, "Give up");
  await page.getByText("kept as it stands").waitFor();
  await press(page, "Give up");
  await ended(page);
}

/** Waits for the last card of a run, once that is stored. */
export const ended = (page) => page.getByRole("button", { name: /^(Continue|Play again)$/ }).waitFor();

/** Writes a study's file. Returns the words that serve it. */
export function studyOf(name, study) {
  return [write(`${name}.json`, JSON.stringify({ title: "A test", consent: "Agree?", ...study })), "--db", join(folder, `${name}.db`)];
}

export const agree = (page) => press(page, "I agree, and want to take part");

/** The rows of one table that `export` writes. */
export function exported(database, name) {
  understudy("export", "--db", join(folder, database), "-o", join(folder, "out"));
  const [header, ...rows] = readFileSync(join(folder, "out", `${name}.csv`), "utf8").trimEnd().split("\n").map((row) => row.split(","));
  return rows.map((row) => Object.fromEntries(header.map((key, i) => [key, row[i]])));
}
