// A step that shows one replay, and asks who played it. The page is never told.
import { heading } from "../play/widgets.js";
import { element } from "../playback/dom.js";
import { createPlayback } from "../playback/playback.js";
import { keepDraft, noteChange } from "./draft.js";
import { choices, gameCalled, likertLabels, submission } from "./parts.js";

const REALISM = ["Not at all", "", "Somewhat", "", "Entirely"];

/**
 * @param {HTMLElement} card
 * @param {import("./parts.js").Task} task
 * @param {string} secret
 */
export async function judge(card, { step, scene, states, place, replays, position }, secret) {
  const watched = element("input", { type: "hidden", name: "watched" });
  const next = element("button", { disabled: true }, "Watch to the end first");
  const form = element("form", {},
    choices("realism", "How much did it move like a person?", "likert", likertLabels(REALISM)),
    choices("person", "Was this a person?", "choice inline", [["Yes"], ["No, a bot"]]), watched, next);
  function onEnd() {
    if (!next.disabled) return;
    Object.assign(next, { disabled: false, textContent: "Continue" });
    noteChange(Object.assign(watched, { value: "yes" }));
  }
  keepDraft(form, secret, position);
  if (watched.value) onEnd();
  const game = await gameCalled(scene.game);
  card.append(...heading(`${step.title ?? "Person or bot?"} (${place} of ${replays})`, step.text),
    createPlayback(game, { ...scene, view: step.view, states }, { onEnd, plain: true }), form);
  const values = await submission(form);
  return { realism: Number(values.get("realism")) + 1, person: values.get("person") === "0" };
}
