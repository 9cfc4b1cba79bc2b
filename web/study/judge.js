// A step that shows one replay, and asks who played it. The page is never told.
import { heading } from "../play/widgets.js";
import { element } from "../playback/dom.js";
import { createPlayback } from "../playback/playback.js";
import { choices, gameCalled, likertLabels, submission } from "./parts.js";

const REALISM = ["Not at all", "", "Somewhat", "", "Entirely"];

/**
 * @param {HTMLElement} card
 * @param {import("./parts.js").Task} task
 */
export async function judge(card, { step, scene, states, place, replays }) {
  const next = element("button", { disabled: true }, "Watch to the end first");
  const form = element("form", {},
    choices("realism", "How much did it move like a person?", "likert", likertLabels(REALISM)),
    choices("person", "Was this a person?", "choice inline", [["Yes"], ["No, a bot"]]), next);
  const onEnd = () => next.disabled && Object.assign(next, { disabled: false, textContent: "Continue" });
  const game = await gameCalled(scene.game);
  card.append(...heading(`${step.title ?? "Person or bot?"} (${place} of ${replays})`, step.text),
    createPlayback(game, { ...scene, view: step.view, states }, { onEnd, plain: true }), form);
  const values = await submission(form);
  return { realism: Number(values.get("realism")) + 1, person: values.get("person") === "0" };
}
