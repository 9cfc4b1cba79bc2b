// A form that is half filled in, across a reload.
import { keep, kept } from "./keeping.js";

/**
 * Fills the form as it was left, and keeps it from now on at each "input" event.
 * @param {HTMLFormElement} form
 * @param {string} secret
 * @param {number} position Of its step.
 */
export function keepDraft(form, secret, position) {
  const name = `draft ${secret}`;
  const draft = kept(name);
  for (const [field, value] of draft?.position === position ? draft.values : []) Object.assign(form.elements.namedItem(field) ?? {}, { value });
  // Another tab may be at a later step.
  form.addEventListener("input", () => kept(name)?.position > position || keep(name, { position, values: [...new FormData(form)] }));
}

/**
 * After a change that the page made itself.
 * @param {HTMLElement} field
 */
export const noteChange = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));
