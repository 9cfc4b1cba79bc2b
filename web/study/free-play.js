// Free play: a list of games, and one of them at a time. A game has its own place in the browser's history.
import { button } from "../play/widgets.js";
import { element } from "../playback/dom.js";
import { call } from "./api.js";
import { front, newCard } from "./cards.js";
import { join, knownPeople } from "./identity.js";
import { deliverLeftovers } from "./outbox.js";
import { gameCalled } from "./parts.js";
import { play } from "./play.js";

/** @returns {Promise<number>} */
async function chooseOffer() {
  const offers = front.offers ?? [];
  const games = await Promise.all(offers.map((offer) => gameCalled(offer.game)));
  const card = newCard("Choose a game", [front.recorded ? "Your runs are recorded." : "Nothing is kept once the server stops."]);
  return new Promise((resolve) => offers.forEach(({ game, level, view, opponent }, i) => {
    if (game !== offers[i - 1]?.game) card.append(element("h2", {}, game), element("p", { className: "about" }, games[i].about));
    if (game !== offers[i - 1]?.game || level !== offers[i - 1].level) card.append(element("p", { className: "offer" }, element("b", {}, level)));
    const label = opponent ?? games[i].views[view];
    card.lastElementChild?.append(Object.assign(button(label, () => resolve(i)), { ariaLabel: `${level}, ${label}` }));
  }));
}

/**
 * The game that this place in the history stands for, as after a reload; null for the list.
 * @param {string | undefined} secret
 * @returns {Promise<import("./parts.js").Task | null>}
 */
async function taskInHand(secret) {
  const task = secret && history.state ? await call("task", secret) : null;
  return task?.step && task.position === history.state.position ? task : null;
}

export async function runFreePlay() {
  // Loading the page afresh ends the game that is being left.
  addEventListener("popstate", () => location.reload());
  let secret = (await knownPeople())[0]?.secret;
  if (secret) await deliverLeftovers(secret);
  let task = await taskInHand(secret);
  if (!task) {
    history.replaceState(null, "");
    history.pushState({ offer: await chooseOffer() }, "");
  }
  secret ??= await join();
  for (const { offer } = history.state; ; task = null) {
    task ??= /** @type {import("./parts.js").Task} */ (await call("choose", secret, { offer }));
    history.replaceState({ offer, position: task.position }, "");
    await play(newCard(), task, secret, {
      onward: "Play again",
      back: { label: "Choose another game", go: () => history.back() },
      afterword: `This run is called ${task.participant}-${task.position + 1}.`,
    });
  }
}
