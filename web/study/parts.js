// Pieces that several steps of a study share.
import { element } from "../playback/dom.js";

/**
 * @typedef {object} Task What the server says is to be done now.
 * @property {string} participant
 * @property {number} position
 * @property {number} tasks
 * @property {Record<string, any>} step
 * @property {import("../playback/types.js").Scene} scene
 * @property {import("../play/match.js").Tables} fields
 * @property {number} seed
 * @property {number[][]} inputs
 * @property {Record<string, number>} notes
 * @property {number[][]} states
 * @property {number} place
 * @property {number} replays
 * @property {string} code
 */

/**
 * A row of radio buttons whose values are their places in `labels`.
 * @param {string} name
 * @param {string} text
 * @param {string} className
 * @param {(string | Node)[][]} labels
 * @param {boolean} required
 */
export function choices(name, text, className, labels, required = true) {
  return element("fieldset", {}, element("legend", {}, text), element("div", { className },
    ...labels.map((label, i) => element("label", {}, element("input", { type: "radio", name, value: String(i), required }), ...label))));
}

/**
 * The labels of a scale from 1, for choices().
 * @param {string[]} steps
 */
export function likertLabels(steps) {
  return steps.map((words, i) => [element("b", {}, String(i + 1)), element("span", {}, words)]);
}

/**
 * Settles with the form's values, once they are all there and sent off.
 * @param {HTMLFormElement} form
 * @returns {Promise<FormData>}
 */
export function submission(form) {
  return new Promise((resolve) => {
    form.onsubmit = (event) => {
      event.preventDefault();
      resolve(new FormData(form));
      form.inert = true;
    };
  });
}

/**
 * @param {string} name
 * @returns {Promise<import("../playback/types.js").Game>}
 */
export async function gameCalled(name) {
  return (await import(`../games/${name}/game.js`)).game;
}
