// The key to walk's symbols, each drawn as the level draws it.
import { penOf } from "../../playback/canvas.js";
import { element } from "../../playback/dom.js";

/** @typedef {[string, (pen: CanvasRenderingContext2D) => void]} MapSymbol What it means, and how to draw it in the cell at 0, 0. */

const SYMBOL_PIXELS = 52;

/** @param {MapSymbol[]} symbols */
export function createKey(symbols) {
  return element("p", { className: "legend symbols" }, ...symbols.map(([meaning, draw]) => {
    const canvas = element("canvas", { width: SYMBOL_PIXELS, height: SYMBOL_PIXELS });
    const pen = penOf(canvas);
    pen.scale(SYMBOL_PIXELS, SYMBOL_PIXELS);
    Object.assign(pen, { fillStyle: "#fbfaf8" }).fillRect(0, 0, 1, 1);
    draw(pen);
    return element("span", {}, element("img", { src: canvas.toDataURL(), alt: "" }), meaning);
  }));
}
