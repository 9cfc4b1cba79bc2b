// How the level's file is read, and the rules that it is played by.
import { button } from "../../play/widgets.js";
import { element } from "../../playback/dom.js";
import { sentenceOf } from "../api.js";
import { createPart, listOf, menuOf, noteOf } from "../parts.js";

const USES = ["walls", "floor", "bridges"];
const ROLES = ["start", "target", "exit", "key", "door", "pickup", "wall", "switch", "plate", "teleporter", "enemy", "hazard", "checkpoint", "secret", "region", "none"];
/** Each has its label, what it means, and its words; or none for a number, and one empty word for any text. */
const CHOICES = {
  preset: ["Preset", "A kind of game, which sets many rules at once.", "first-person", "top-down", "quake", "doom"],
  units: ["Units", "Of the file's lengths.", "m", "cm", "mm", "inch"],
  up: ["Up", "The axis that is height.", "y", "z"],
  mesh: ["Mesh", "Floors and walls, or a navigation mesh.", "geometry", "navigation"],
  maps: ["Maps", "The linked maps that belong to the level: names with commas between, all, or none.", ""],
  cell_size: ["Cell size", "The file's pixels or units to a cell."],
  threshold: ["Threshold", "Darker than this, out of 255, is wall."],
};
const FEW = 12;

/** @typedef {{key: string, name?: string, value: any}} Choice A null removes it. */

/**
 * @param {string} label
 * @param {string} help
 * @param {Node[]} controls
 */
const rowOf = (label, help, ...controls) => element("li", {}, element("span", {}, label, element("small", {}, help)), ...controls);

/**
 * A number may be typed with a decimal comma. What is no number goes to the studio, which says why.
 * @param {string} text
 */
function valueOf(text) {
  const number = Number(text.replace(",", "."));
  return text.trim() === "" ? null : Number.isFinite(number) ? number : text.trim();
}

/**
 * @param {string} label
 * @param {any} value
 * @param {(text: string) => void} change
 */
function fieldOf(label, value, change) {
  const text = typeof value === "number" ? String(Number(value.toPrecision(6))) : String(value ?? "");
  const field = element("input", { ariaLabel: label, value: text, placeholder: "as usual" });
  field.onchange = () => change(field.value);
  return field;
}

/** @param {import("../types.js").Studio} studio */
export function createSetupPanel(studio) {
  /** @param {Choice[]} choices */
  async function choose(...choices) {
    if (await studio.act("choose", { choices }, "Reading the level")) return;
    for (const part of [layers, objects, general, rules]) part.forget();
    update();
  }

  const levels = createPart((/** @type {{names: string[], level: string}} */ { names, level }) => (names.length < 2 ? [] : [
    element("ul", { className: "rows" }, rowOf("Level", "The file has several.",
      menuOf("Level", [["", "\u2013"], ...names.map((name) => [name])], level, (name) => studio.act("reload", { level: name }, "Reading the level"))))]));

  const layers = createPart((/** @type {Record<string, string>} */ uses) => {
    /** @type {(layer: string, use: string) => Promise<void>} All three lists are sent, so that what was guessed stays. */
    const change = (layer, use) => choose(...USES.map((key) => {
      const names = Object.entries({ ...uses, [layer]: use }).filter(([, own]) => own === key).map(([name]) => name);
      return { key, value: names.length > 0 ? names : null };
    }));
    const rows = Object.entries(uses).map(([layer, use]) => rowOf(layer, "",
      menuOf(`Layer ${layer}`, [["", "\u2013"], ...USES.map((own) => [own])], use, (chosen) => change(layer, chosen))));
    return rows.length === 0 ? [] : [element("h3", {}, "Layers"),
      noteOf("Walls block. If any layer is floor, all else is wall. Bridges are floor that lies over the walls."), element("ul", { className: "rows" }, ...rows)];
  });

  const filter = element("input", { type: "search", placeholder: "Find an object", ariaLabel: "Find an object", oninput: () => update() });
  const objectsHead = element("div", {}, element("h3", {}, "Roles of objects"), filter);
  const objects = createPart((/** @type {{found: string[][], more: number}} */ { found, more }) => [
    element("ul", { className: "rows" }, ...found.map(([name, taken, chosen]) => rowOf(name, taken && !chosen ? `Taken for: ${taken}` : "",
      menuOf(`Role of ${name}`, [["", "\u2013"], ...[...new Set([...ROLES, chosen])].filter(Boolean).map((role) => [role])],
        chosen, (role) => choose({ key: "objects", name, value: role || null }))))),
    ...(more > 0 ? [noteOf(`There are ${more} more. Type a part of a name to find one.`)] : [])]);

  const general = createPart((/** @type {[keyof typeof CHOICES, any][]} */ values) => [element("h3", {}, "The file"),
    element("ul", { className: "rows" }, ...values.map(([key, value]) => {
      const [label, help, ...words] = CHOICES[key];
      if (!words[0]) return rowOf(label, help, fieldOf(label, value, (text) => choose({ key, value: words.length > 0 ? text.trim() || null : valueOf(text) })));
      const options = [...new Set([...words, String(value ?? "")])].filter(Boolean).map((word) => [word]);
      return rowOf(label, help, menuOf(label, [["", "as usual"], ...options], String(value ?? ""), (word) => choose({ key, value: word || null })));
    }))]);

  const rules = createPart((/** @type {{list: import("../types.js").Rule[], own: string[], unit: string}} */ { list, own, unit: length }) => (list.length === 0 ? [] : [
    element("h3", {}, "Rules"), element("ul", { className: "rows" }, ...list.map(({ name, type, unit, help, choices, value }) => {
      const set = (/** @type {any} */ to) => choose({ key: "rules", name, value: to });
      const control = type === "flag" ? menuOf(name, [["no"], ["yes"]], value ? "yes" : "no", (word) => set(word === "yes"))
        : choices ? menuOf(name, choices.map((word) => [word]), value, set) : fieldOf(name, value, (text) => set(valueOf(text)));
      const reset = own.includes(name) ? [Object.assign(button("Reset", () => set(null), true), { ariaLabel: `Reset ${name}` })] : [];
      return rowOf(`${name.replaceAll("_", " ")}${unit ? ` (${unit.replace("cells", length)})` : ""}`, help, ...reset, control);
    }))]));

  const notes = createPart((/** @type {string[]} */ lines) => (lines.length > 0 ? [element("h3", {}, "How it was read"), listOf(lines.map(sentenceOf))] : []));

  function update() {
    const { state: { choices: { own, shared, offers, level } }, view } = studio;
    /** @type {Record<string, any>} */
    const all = { ...shared, ...own };
    const listed = USES.flatMap((use) => [all[use] ?? []].flat().map((layer) => [layer, use]));
    const roles = { ...shared?.objects, ...own?.objects };
    const named = Object.entries({ ...Object.fromEntries(Object.keys(roles).map((name) => [name, ""])), ...offers.objects });
    const found = named.filter(([name]) => name.toLowerCase().includes(filter.value.toLowerCase())).map(([name, taken]) => [name, taken, roles[name] ?? ""])
      .sort((a, b) => Number(Boolean(b[1] || b[2])) - Number(Boolean(a[1] || a[2])));
    const taken = ["preset", ...(offers.choices?.split(" ") ?? []), ...(offers.choices?.includes("mesh") ? ["up"] : [])];
    levels.update({ names: Object.keys(offers.levels ?? {}), level });
    layers.update({ ...offers.layers, ...Object.fromEntries(listed) });
    [objectsHead.hidden, filter.hidden] = [named.length === 0, named.length <= FEW];
    objects.update({ found: found.slice(0, FEW), more: found.length - FEW });
    general.update(/** @type {(keyof typeof CHOICES)[]} */ (Object.keys(CHOICES)).filter((key) => taken.includes(key)).map((key) => [key, all[key]]));
    rules.update({ list: view?.rules.filter(({ name }) => name !== "cell_size") ?? [], own: Object.keys(own?.rules ?? {}), unit: view?.is_scene ? "units" : "cells" });
    notes.update(studio.state.notes);
  }

  return { node: element("div", {}, levels.node, notes.node, layers.node, objectsHead, objects.node, general.node, rules.node), update };
}
