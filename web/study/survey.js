// A step of questions.
import { heading } from "../play/widgets.js";
import { element } from "../playback/dom.js";
import { call } from "./api.js";
import { keepDraft } from "./draft.js";
import { choices, likertLabels, submission } from "./parts.js";

/**
 * @param {Record<string, any>} question
 * @param {number} index
 */
function fieldOf({ kind, text, options, images, optional }, index) {
  const [name, words] = [String(index), optional ? `${text} (optional)` : text];
  if (kind === "text") {
    return element("label", { className: "written" }, words, element("textarea", { name, rows: 3, maxLength: 2000, required: !optional }));
  }
  if (kind !== "picture") {
    const labels = kind === "likert" ? likertLabels(options) : options.map((/** @type {string} */ option) => [option]);
    return choices(name, words, kind, labels, !optional);
  }
  // In a random order, so that no place favours the right one.
  const field = choices(name, words, kind, images.map((/** @type {string} */ src) => [element("img", { src })]), !optional);
  const shuffled = [...field.querySelectorAll("label")].map((label) => ({ label, key: Math.random() })).sort((a, b) => a.key - b.key);
  shuffled.forEach(({ label }, i) => {
    label.parentElement?.append(label);
    label.querySelector("img")?.setAttribute("alt", `Picture ${i + 1}`);
  });
  return field;
}

/**
 * @param {HTMLElement} card
 * @param {import("./parts.js").Task} task
 * @param {string} secret
 */
export async function survey(card, { step, position }, secret) {
  for (const { images = [] } of step.questions) {
    for (const [i, id] of images.entries()) images[i] = (await call(`picture?id=${id}`, secret)).link;
  }
  const form = element("form", {}, ...step.questions.map(fieldOf), element("button", {}, "Continue"));
  card.append(...heading(step.title ?? "A few questions", step.text), form);
  keepDraft(form, secret, position);
  // Spaces alone are no answer.
  form.onchange = () => form.querySelectorAll("textarea").forEach((area) => (area.value = area.value.trim()));
  const values = await submission(form);
  return {
    answers: step.questions.map((/** @type {{kind: string}} */ { kind }, /** @type {number} */ i) => {
      const value = values.get(String(i));
      return value === null ? null : kind === "text" ? String(value).replace(/[\0\p{Surrogate}]/gu, "") : Number(value);
    }),
  };
}
