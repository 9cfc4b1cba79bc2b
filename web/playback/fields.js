// A game's structs, read from rows of numbers by their field tables.
import { turnBetween } from "./maths.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {"real" | "whole" | "flag" | "choice" | "list"} type
 * @property {string} unit
 * @property {string[]} [choices]
 * @property {Field[]} [items]
 *
 * @typedef {Record<string, any>} Struct By field name. A choice is its word, and a list is a list of structs.
 */

/**
 * @param {Field[]} fields
 * @param {ArrayLike<number>} numbers
 * @param {{at: number}} cursor Moves past what is read.
 * @returns {Struct}
 */
export function readStruct(fields, numbers, cursor) {
  /** @type {Struct} */
  const struct = {};
  for (const { name, type, choices, items } of fields) {
    const number = numbers[cursor.at++];
    if (items) struct[name] = Array.from({ length: number }, () => readStruct(items, numbers, cursor));
    else struct[name] = choices ? choices[number] : type === "flag" ? number !== 0 : number;
  }
  return struct;
}

/**
 * The fields NAME.x and NAME.y.
 * @param {Struct} struct
 * @param {string} name
 */
export function vectorOf(struct, name) {
  return [struct[`${name}.x`], struct[`${name}.y`]];
}

/**
 * Of a struct without lists. What it lacks is `missing`.
 * @param {Field[]} fields
 * @param {Struct} struct
 * @param {number} missing
 */
export function rowOf(fields, struct, missing) {
  return fields.map(({ name, choices }) => (choices ? choices.indexOf(struct[name]) : Number(struct[name] ?? missing)));
}

/**
 * Real numbers lie part of the way from one state to the next, and all else is as in the first.
 * @param {Field[]} fields
 * @param {Struct} from
 * @param {Struct} to
 * @param {number} share
 * @returns {Struct}
 */
export function blend(fields, from, to, share) {
  const between = { ...from };
  for (const { name, type, unit, items } of fields) {
    if (type === "real") {
      between[name] += share * (unit === "degrees" ? turnBetween(from[name], to[name]) : to[name] - from[name]);
    } else if (items && from[name].length === to[name].length) {
      between[name] = from[name].map((/** @type {Struct} */ item, /** @type {number} */ i) =>
        blend(items, item, to[name][i], share));
    }
  }
  return between;
}
