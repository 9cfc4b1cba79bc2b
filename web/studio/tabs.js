// Panels of which one shows at a time.
import { element } from "../playback/dom.js";

/**
 * @param {Record<string, HTMLElement>} panels By name.
 * @param {() => void} onchange When the user takes another.
 */
export function createTabs(panels, onchange) {
  const names = Object.keys(panels);
  const tabs = names.map((name) => element("button", { type: "button", role: "tab", onclick: () => take(name) }, name));
  const list = element("div", { role: "tablist" }, ...tabs);
  const sheet = element("div", { className: "sheet" }, ...names.map((name) => Object.assign(panels[name], { role: "tabpanel", ariaLabel: name })));

  /** @param {string} wanted */
  function open(wanted) {
    names.forEach((name, i) => {
      Object.assign(tabs[i], { ariaSelected: String(name === wanted), tabIndex: name === wanted ? 0 : -1 });
      panels[name].hidden = name !== wanted;
    });
    sheet.scrollTop = 0;
  }

  /** @param {string} name */
  function take(name) {
    open(name);
    onchange();
  }

  list.onkeydown = ({ key, target }) => {
    const step = { ArrowRight: 1, ArrowLeft: names.length - 1 }[key];
    if (!step) return;
    const next = (tabs.findIndex((tab) => tab === target) + step) % names.length;
    take(names[next]);
    tabs[next].focus();
  };
  open(names[0]);
  return { node: element("aside", {}, list, sheet), open };
}
