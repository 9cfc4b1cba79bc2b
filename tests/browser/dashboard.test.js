// The dashboard, for a researcher who has only its link. The participants are scripts.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { NARROW, look, press, serve, studyOf, testInEach, visit } from "./harness.js";

const QUESTIONS = [{ id: "fun", kind: "likert", text: "It was fun." }, { id: "note", kind: "text", text: "Any remarks?" }];

async function takePart({ link }, answers) {
  const headers = { Authorization: `Bearer ${randomBytes(16).toString("hex")}` };
  const post = async (route, body) => (await fetch(`${link}api/${route}`, { method: "POST", headers, body: JSON.stringify(body) })).json();
  await post("join", {});
  return (await post("step", { position: 0, answers })).participant;
}

/** The name and the text of the file that a button saves. */
async function download(page, name) {
  await page.evaluate(`window.saved = new Promise((resolve) => {
    let blob;
    URL.createObjectURL = (given) => ((blob = given), "#");
    HTMLAnchorElement.prototype.click = async function () { resolve([this.download, await blob.text()]); };
  }); 0`);
  await press(page, name);
  return page.evaluate("saved");
}

testInEach("it gives the results and one person's answers, and keeps up while it is used", async (t) => {
  const server = await serve(t, studyOf(t.browser, { steps: [{ kind: "survey", questions: QUESTIONS }] }));
  const [first, second] = [await takePart(server, [0, "dull"]), await takePart(server, [4, "<b>good</b>"])];
  const page = await visit(t, server.dashboard, server.link, NARROW);
  await page.addInitScript("window.confirm = () => true; window.setTimeout = ((real) => (call, delay) => real(call, delay === 15000 ? 300 : delay))(setTimeout)");
  await page.reload();
  assert.deepEqual(await download(page, "surveys.csv"),
    ["surveys.csv", `player,question,answer\n${first},fun,1\n${first},note,dull\n${second},fun,5\n${second},note,<b>good</b>\n`]);
  await look(page, `dashboard-${t.browser}`);
  await page.getByRole("button", { name: "Answers" }).first().click();
  await page.locator("dialog").getByText("<b>good</b>").waitFor();
  await look(page, `answers-${t.browser}`);
  assert.deepEqual(await download(page, "Download their answers"),
    [`${second}-surveys.csv`, `player,question,answer\n${second},fun,5\n${second},note,<b>good</b>\n`]);
  await press(page, "Close");

  await page.locator("select").first().focus();
  await takePart(server, [4, "dull"]);
  await page.getByText("3 participants joined").waitFor();
  assert.equal(await page.evaluate("document.activeElement.name"), "by");

  await page.locator(`[name=Delete][value=${first}]`).evaluate((button) => {
    const twin = button.cloneNode(true);
    button.after(twin);
    button.click();
    twin.click();
  });
  await page.getByText("2 participants joined").waitFor();
  await page.waitForTimeout(400);
  assert.equal(await page.locator("dialog").count(), 0);
  assert.equal(await page.getByRole("button", { name: "Delete" }).count(), 2);
});
