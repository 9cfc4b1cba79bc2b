// Pieces that several steps of a study share.
import { button } from "../play/widgets.js";
import { element } from "../playback/dom.js";
import { noteChange } from "./draft.js";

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
 * @property {boolean} [answered_before] The answers that were just sent came after others, and were not stored.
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
  const radios = labels.map((label, i) => element("input", { type: "radio", name, value: String(i), required }));
  const clear = button("Clear my answer", () => {
    for (const radio of radios) radio.checked = false;
    noteChange(clear);
  }, true);
  return element("fieldset", {}, element("legend", {}, text),
    element("div", { className }, ...labels.map((label, i) => element("label", {}, radios[i], ...label))), ...(required ? [] : [clear]));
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
