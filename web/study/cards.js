// The page of a study or of free play, which shows one card at a time.
import { button, heading } from "../play/widgets.js";
import { element } from "../playback/dom.js";
import { call } from "./api.js";

/** @typedef {{title?: string, text?: string[], link?: string}} Farewell */

/**
 * What anyone may see.
 * @type {{title: string, consent?: string[], declined?: Farewell, recruit_parameter?: string, recorded?: boolean,
 *   offers?: {game: string, level: string, view: string, opponent?: string}[]}}
 */
export const front = await call("study", "");

/**
 * Takes the place of the last.
 * @param {string} [title]
 * @param {string[]} [paragraphs]
 */
export function newCard(title, paragraphs) {
  const card = element("section", {}, ...(title ? heading(title, paragraphs) : []));
  document.querySelector("main")?.replaceChildren(element("p", { className: "kind" }, front.title), card);
  scrollTo(0, 0);
  return card;
}

/**
 * Adds buttons to a card, and settles with the place of the one that is pressed.
 * @param {HTMLElement} card
 * @param {string[]} labels
 * @param {string[]} quiet Further ones, for what is not the usual way on.
 * @returns {Promise<number>}
 */
export function choice(card, labels, quiet = []) {
  return new Promise((resolve) => card.append(element("p", { className: "buttons" },
    ...[...labels, ...quiet].map((label, i) => button(label, () => resolve(i), i >= labels.length)))));
}

/**
 * To the recruiting site, if there is one.
 * @param {string | undefined} href
 * @param {string} label
 */
export const linkBack = (href, label) => (href ? [element("p", {}, element("a", { href }, label))] : []);
