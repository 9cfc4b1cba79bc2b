// Pieces that the studio's panels share.
import { button } from "../play/widgets.js";
import { element } from "../playback/dom.js";

/**
 * A part of the page that is built anew only when what it shows has changed. The focus stays with its control.
 * @template T
 * @param {(data: T) => (Node | string)[]} build
 */
export function createPart(build) {
  const node = element("div");
  const labelOf = (/** @type {Element} */ control) => `${control.tagName} ${control.ariaLabel ?? control.textContent}`;
  let shown = "";
  return {
    node,
    /** @param {T} data */
    update(data) {
      const text = JSON.stringify(data);
      if (text === shown) return;
      shown = text;
      const focused = document.activeElement && node.contains(document.activeElement) ? labelOf(document.activeElement) : "";
      // A field that loses the focus by being removed would report its change again.
      for (const field of node.querySelectorAll("input")) field.onchange = null;
      node.replaceChildren(...build(data));
      const controls = /** @type {HTMLElement[]} */ ([...node.querySelectorAll("button, input, select")]);
      controls.find((control) => labelOf(control) === focused)?.focus({ preventScroll: true });
    },
    /** Has the next update build it again, as after a change that was refused. */
    forget: () => (shown = ""),
  };
}

/** @param {string[]} lines */
export const listOf = (lines) => element("ul", {}, ...lines.map((line) => element("li", {}, line)));

/** @param {string} text */
export const noteOf = (text) => element("p", { className: "note" }, text);

/**
 * @param {string} label
 * @param {string[][]} options Each is its value, and then its text if that differs.
 * @param {string} value
 * @param {(value: string) => void} onchange
 */
export function menuOf(label, options, value, onchange) {
  const menu = element("select", { ariaLabel: label }, ...options.map(([own, text]) => new Option(text ?? own, own, false, own === value)));
  menu.onchange = () => onchange(menu.value);
  return menu;
}

/**
 * Buttons that each take a tool up, or put it down. Returns the row, and what marks the one in hand.
 * @param {import("./types.js").Studio} studio
 * @param {Record<string, () => Omit<import("./types.js").Tool, "name">>} tools By name.
 */
export function createToolRow(studio, tools) {
  const buttons = Object.entries(tools).map(([name, make]) => button(name, () => studio.take(studio.tool?.name === name ? null : { name, ...make() })));
  return {
    node: element("p", { className: "tools" }, ...buttons),
    /** @param {boolean} usable */
    update(usable) {
      for (const key of buttons) Object.assign(key, { disabled: !usable, ariaPressed: String(studio.tool?.name === key.textContent) });
    },
  };
}

/**
 * For a tool that needs floor under the click.
 * @param {import("./types.js").Studio} studio
 * @param {(floor: number[]) => void} use
 * @returns {import("./types.js").Tool["click"]}
 */
export const onFloor = (studio, use) => ({ floor }) => (floor ? use(floor) : studio.complain("There is no floor there. Click on the light ground."));
