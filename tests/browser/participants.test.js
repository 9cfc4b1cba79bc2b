// What people do to a study that nobody told them how to use. They are scripts here.
import assert from "node:assert/strict";
import { join } from "node:path";
import { NARROW, agree, exported, folder, look, press, serve, studyOf, testInEach, understudy, until, visit, write } from "./harness.js";

const SURVEY = { kind: "survey", questions: [
  { id: "note", kind: "text", text: "Any remarks?" },
  { id: "pet", kind: "choice", text: "Which?", options: ["Cat", "Dog"], optional: true }] };
const note = (text) => ({ kind: "text", text });

async function open(t, name, study, query = "") {
  const server = await serve(t, studyOf(`${name}-${t.browser}`, study));
  const page = await visit(t, server.link + query, server.link, NARROW);
  return { page, server, rows: (table) => exported(`${name}-${t.browser}.db`, table) };
}

/** As a double tap does, at a pace that leaves time for the next card to come. */
async function pressTwice(page, name, next) {
  const { x, y, width, height } = await page.getByRole("button", { name, exact: true }).boundingBox();
  await page.evaluate("window.setTimeout = ((real) => (call, delay) => real(call, delay === 500 ? 5000 : delay))(setTimeout)");
  await page.mouse.click(x + width / 2, y + height / 2);
  await page.getByText(next).waitFor();
  await page.mouse.click(x + width / 2, y + height / 2);
  await page.waitForTimeout(200);
  assert.equal(await page.evaluate(`document.elementFromPoint(${x + width / 2}, ${y + height / 2}).className`), "shield");
}

testInEach("two people share a browser, and neither loses their text or their code", async (t) => {
  const { page, server, rows } = await open(t, "shared", { steps: [SURVEY] });
  await agree(page);
  await page.getByRole("textbox").fill("the first's");
  await page.reload();
  assert.equal(await page.getByRole("textbox").inputValue(), "the first's");
  await page.goto(`${server.link}?again`);
  await page.getByText("Who is there?").waitFor();
  await look(page, `who-${t.browser}`);
  await press(page, "I am new here");
  await agree(page);
  assert.equal(await page.getByRole("textbox").inputValue(), "");
  await page.getByRole("textbox").fill("-5");
  await page.getByLabel("Dog").check();
  await press(page, "Clear my answer");
  await page.reload();
  await press(page, "Continue");
  const code = await page.locator(".code").innerText();
  await press(page, "Let someone else take part on this device");
  await page.getByText("Have you noted your code?").waitFor();
  assert.equal(await page.locator(".code").innerText(), code);
  await look(page, `hand-over-${t.browser}`);
  await press(page, "I have noted it: start afresh");
  await page.getByRole("button", { name: "I am p-" }).click();
  assert.equal(await page.getByRole("textbox").inputValue(), "the first's");
  assert.deepEqual(rows("surveys").map(({ question, answer }) => question + answer), ["note-5"]);

  await page.evaluate("Date.now = ((now) => () => now() + 16 * 60 * 1000)(Date.now)");
  await page.getByText("Who is there?").waitFor();
});

testInEach("a link with an id asks who is there once someone else has been", async (t) => {
  const { page, server } = await open(t, "ids", { steps: [SURVEY] }, "?id=A");
  await agree(page);
  await page.getByRole("textbox").fill("A's");
  await page.goto(`${server.link}?id=A&again`);
  assert.equal(await page.getByRole("textbox").inputValue(), "A's");
  await page.goto(`${server.link}?id=B`);
  await agree(page);
  await page.getByRole("textbox").waitFor();
  await page.goto(`${server.link}?id=A`);
  await page.getByRole("button", { name: "I am p-" }).click();
  await press(page, "Not you?");
  await page.getByText("Who is there?").waitFor();
});

testInEach("a recruit may decline, and their id is found unnamed and goes back in the link", async (t) => {
  const { page, rows } = await open(t, "recruit", {
    steps: [note("Read this.")],
    declined: { link: "https://example.org/back?code=NO&who={recruit}" },
    ending: { code: "DONE", link: "https://example.org/back?who={recruit}&code={code}" },
  }, "?STUDY_ID=7&prolific_pid=Ab%261");
  await page.addInitScript("delete AbortSignal.timeout");
  await page.reload();
  await press(page, "I do not want to take part");
  assert.equal(await page.getByRole("link").getAttribute("href"), "https://example.org/back?code=NO&who=Ab%261");
  await look(page, `declined-${t.browser}`);
  assert.deepEqual(rows("participants"), []);
  await press(page, "Read the terms again");
  await agree(page);
  await press(page, "Continue");
  assert.equal(await page.getByRole("link").getAttribute("href"), "https://example.org/back?who=Ab%261&code=DONE");
  assert.equal(rows("participants")[0].recruit, "Ab&1");
});

testInEach("a double press acts once, a second tab is told, and so is one who was deleted", async (t) => {
  const level = write("hall.txt", "S......T\n");
  const steps = [note("Page one."), note("Page two."), SURVEY, { kind: "play", level, view: "above" }];
  const { page, server, rows } = await open(t, "tabs", { recruit_parameter: "who", steps }, "?id=other&WHO=me");
  await agree(page);
  await pressTwice(page, "Continue", "Page two.");
  await page.reload();
  await page.getByText("Page two.").waitFor();
  await press(page, "Continue");
  await page.getByRole("textbox").fill("first");
  const other = await visit(t, page.url(), server.link, { beside: page });
  await other.getByRole("textbox").fill("second");
  await press(other, "Continue");
  await other.getByText("Ready?").waitFor();
  await other.close();
  await press(page, "Continue");
  await page.getByText("You have answered this already").waitFor();
  await press(page, "Carry on");
  assert.deepEqual(rows("surveys").map(({ answer }) => answer), ["second"]);

  await press(page, "Start");
  await until(page, ({ ticks }) => ticks > 0);
  await press(page, "Pause");
  await pressTwice(page, "Give up", "Give up?");
  assert.equal(await page.getByRole("heading").innerText(), "Give up?");
  understudy("forget", "me", "--db", join(folder, `tabs-${t.browser}.db`));
  await page.keyboard.press("Enter");
  await page.getByText("The server no longer knows you").waitFor();
});
