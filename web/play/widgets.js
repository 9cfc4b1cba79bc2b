// Pieces that the stage shares with the pages around it.
import { element } from "../playback/dom.js";

/**
 * @param {string} title
 * @param {string[]} paragraphs
 */
export function heading(title, paragraphs = []) {
  return [element("h1", { tabIndex: -1 }, title), ...paragraphs.map((text) => element("p", {}, text))];
}

/**
 * @param {string} label
 * @param {() => void} onclick
 * @param {boolean} quiet For what is not the usual way on.
 */
export function button(label, onclick, quiet = false) {
  return element("button", { type: "button", className: quiet ? "quiet" : "", onclick }, label);
}
