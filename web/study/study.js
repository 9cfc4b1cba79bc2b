// A participant's way through a study, or through free play. The server says what comes next.
import { button, heading } from "../play/widgets.js";
import { element } from "../playback/dom.js";
import { Refusal, call } from "./api.js";
import { judge } from "./judge.js";
import { keep, kept } from "./keeping.js";
import { Conflict } from "./outbox.js";
import { gameCalled } from "./parts.js";
import { play } from "./play.js";
import { survey } from "./survey.js";

/** @typedef {import("./parts.js").Task} Task */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const front = await call("study", "");
const recruit = parameter(front.recruit_parameter ?? "id").slice(0, 200);
// By their id, so that two recruits can share a computer.
const secretName = `secret ${recruit}`;
let secret = kept(secretName) ?? "";
document.title = front.title;

/**
 * From the page's link, in whatever case a recruiting site or a hand has written its name.
 * @param {string} name
 */
function parameter(name) {
  const given = [...new URLSearchParams(location.search)].filter(([, value]) => value);
  return (given.find(([key]) => key === name) ?? given.find(([key]) => key.toLowerCase() === name.toLowerCase()))?.[1] ?? "";
}

/** @param {Task} [task] */
function newCard(task) {
  const card = element("section");
  main.replaceChildren(element("p", { className: "kind" }, front.title), card);
  if (task && !front.offers) {
    card.before(element("progress", { max: task.tasks, value: task.position + 1, ariaLabel: "Progress" }));
    card.after(element("footer", {}, `You are ${task.participant}.`, button("Withdraw, and delete my data", withdraw, true)));
  } else if (task) {
    card.after(element("footer", {}, button("Choose another game", () => location.reload(), true)));
  }
  scrollTo(0, 0);
  return card;
}

async function withdraw() {
  if (!confirm("Delete everything that you have played and answered? This cannot be undone.")) return;
  // Sent twice, it finds nobody the second time.
  await call("withdraw", secret, {}).catch((error) => error.status === 401 || Promise.reject(error));
  keep(`outbox ${secret}`, null);
  keep(`draft ${secret}`, null);
  keep(secretName, null);
  history.replaceState(null, "", "#deleted");
  location.reload();
}

/**
 * @param {HTMLElement} card
 * @param {string} label
 * @returns {Promise<object>}
 */
function goingOn(card, label) {
  return new Promise((resolve) => card.append(button(label, () => resolve({}))));
}

/**
 * Nothing is stored about anyone until they have agreed.
 * @returns {Promise<Task>}
 */
async function enter() {
  try {
    if (secret) return await call("task", secret);
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 401)) throw error;
  }
  if (front.consent) {
    const card = newCard();
    card.append(...heading("Before you start", front.consent));
    await goingOn(card, "I agree, and want to take part");
  }
  // Another tab may have joined meanwhile.
  secret = kept(secretName)
    ?? [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  keep(secretName, secret);
  return call("join", secret, { recruit });
}

/** @param {Task} task */
function end(task) {
  const { title, text, link } = task.step;
  keep(`draft ${secret}`, null);
  keep(`outbox ${secret}`, null);
  const card = newCard(task);
  card.append(...heading(title ?? "Thank you", text ?? ["That is all."]),
    element("p", {}, "Your completion code is ", element("output", { className: "code" }, task.code)));
  if (link) card.append(element("p", {}, element("a", { href: link }, "Return, and hand in the code")));
  if (!recruit) {
    card.append(button("Let someone else take part on this device", () => {
      keep(secretName, null);
      location.reload();
    }, true));
  }
}

/** @type {Record<string, (card: HTMLElement, task: Task, secret: string) => Promise<object>>} */
const STEPS = {
  play,
  survey,
  judge,
  text(card, { step }) {
    card.append(...heading(step.title ?? front.title, step.text));
    return goingOn(card, "Continue");
  },
};

async function runStudy() {
  let task = await enter();
  while (task.step.kind !== "end") {
    const answer = await STEPS[task.step.kind](newCard(task), task, secret);
    task = await call("step", secret, { position: task.position, ...answer });
  }
  end(task);
}

/** @returns {Promise<number>} */
async function chooseOffer() {
  /** @type {{game: string, level: string, view: string, opponent?: string}[]} */
  const offers = front.offers;
  const games = await Promise.all(offers.map((offer) => gameCalled(offer.game)));
  const card = newCard();
  card.append(...heading("Choose a game", [front.recorded ? "Your runs are recorded." : "Nothing is kept once the server stops."]));
  return new Promise((resolve) => offers.forEach(({ game, level, view, opponent }, i) => {
    if (game !== offers[i - 1]?.game) card.append(element("h2", {}, game));
    if (game !== offers[i - 1]?.game || level !== offers[i - 1].level) card.append(element("p", { className: "offer" }, element("b", {}, level)));
    const label = opponent ?? games[i].views[view];
    card.lastElementChild?.append(Object.assign(button(label, () => resolve(i)), { ariaLabel: `${level}, ${label}` }));
  }));
}

async function runFreePlay() {
  for (;;) {
    const offer = await chooseOffer();
    await enter();
    const task = await call("choose", secret, { offer });
    await play(newCard(task), task, secret);
    await call("step", secret, { position: task.position });
  }
}

/** After withdrawing, the page is loaded afresh, so that no game goes on sending. */
async function sayDeleted() {
  history.replaceState(null, "", location.pathname + location.search);
  newCard().append(...heading("Your data is deleted", ["You can close this page."]));
}

(location.hash === "#deleted" ? sayDeleted : front.offers ? runFreePlay : runStudy)().catch((error) => {
  const words = error instanceof Conflict ? "This run went on in another tab or window."
    : `Something went wrong: ${error.message}.`;
  newCard().append(...heading("Let us pick up again", [words]), button("Carry on from what is saved", () => location.reload()));
});
