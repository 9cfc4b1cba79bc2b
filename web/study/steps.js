// A participant's way through a study. The server says what comes next.
import { button, heading } from "../play/widgets.js";
import { element } from "../playback/dom.js";
import { call, nullIf } from "./api.js";
import { choice, front, linkBack, newCard } from "./cards.js";
import { forget, identify, recruit, signOut } from "./identity.js";
import { judge } from "./judge.js";
import { keep } from "./keeping.js";
import { deliverLeftovers } from "./outbox.js";
import { play } from "./play.js";
import { survey } from "./survey.js";

/** @typedef {import("./parts.js").Task} Task */

/** @param {string} secret */
async function withdraw(secret) {
  if (!confirm("Delete everything that you have played and answered? This cannot be undone.")) return;
  // Sent twice, it finds nobody the second time.
  await call("withdraw", secret, {}).catch(nullIf(401));
  forget(secret);
  // The page is loaded afresh, so that no game goes on sending.
  history.replaceState(null, "", "#deleted");
  location.reload();
}

/**
 * With their progress above it, and their ways out below.
 * @param {Task} task
 * @param {string} secret
 */
function cardFor(task, secret) {
  const card = newCard();
  card.before(element("progress", { max: task.tasks, value: task.position + 1, ariaLabel: "Progress" }));
  card.after(element("footer", {}, `You are ${task.participant}.`, button("Not you?", signOut, true),
    button("Withdraw, and delete my data", () => withdraw(secret), true)));
  return card;
}

/**
 * @param {Task} task
 * @param {string} secret
 */
async function end(task, secret) {
  const { title = "Thank you", text = ["That is all."], link } = task.step;
  const code = () => element("p", {}, "Your completion code is ", element("output", { className: "code" }, task.code));
  keep(`draft ${secret}`, null);
  for (let handedOver = false; !handedOver;) {
    const card = cardFor(task, secret);
    card.append(...heading(title, text), code(), ...linkBack(link, "Return, and hand in the code"));
    if (recruit) return;
    await choice(card, [], ["Let someone else take part on this device"]);
    const question = newCard("Have you noted your code?", ["This browser will forget you, and will not show it again."]);
    question.append(code(), element("p", {}, "To have your data deleted later, give those who run the study your id:\n", element("b", {}, task.participant)));
    handedOver = await choice(question, ["Go back"], ["I have noted it: start afresh"]) === 1;
  }
  forget(secret);
  signOut();
}

/** @type {Record<string, (card: HTMLElement, task: Task, secret: string) => Promise<object>>} */
const STEPS = {
  play,
  survey,
  judge,
  async text(card, { step }) {
    card.append(...heading(step.title ?? front.title, step.text));
    await choice(card, ["Continue"]);
    return {};
  },
};

export async function runStudy() {
  const secret = await identify();
  await deliverLeftovers(secret);
  /** @type {Task} */
  let task = await call("task", secret);
  while (task.step.kind !== "end") {
    const answer = await STEPS[task.step.kind](cardFor(task, secret), task, secret);
    task = await call("step", secret, { position: task.position, ...answer });
    if (!task.answered_before) continue;
    await choice(newCard("You have answered this already",
      ["This page was also open in another tab or window, and the answers that you sent from there are the ones that count. "
        + "Those that you gave just now were not stored."]), ["Carry on"]);
  }
  await end(task, secret);
}
