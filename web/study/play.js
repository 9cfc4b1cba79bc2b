// A step that is played: it goes on from where the page was last open, and its inputs go to the server.
import { playOnStage } from "../play/stage.js";
import { Outbox } from "./outbox.js";
import { gameCalled } from "./parts.js";

/**
 * Settles once the run has ended and is stored, and the player goes on.
 * @param {HTMLElement} card
 * @param {import("./parts.js").Task} task
 * @param {string} secret
 * @param {Pick<import("../play/stage.js").Keeper, "onward" | "back" | "afterword">} [extras]
 */
export async function play(card, task, secret, extras) {
  return playOnStage(card, await gameCalled(task.scene.game), task, (match, advance) => {
    for (const [ticks, ...row] of task.inputs) for (let i = 0; i < ticks; i++) advance(row);
    const notes = { hidden: 0, hidden_seconds: 0, frames: 0, frame_seconds: 0, reloads: 0, ...task.notes };
    const outbox = new Outbox(secret, task.position, match.ticks, notes);
    notes.reloads += Number(match.ticks > 0);
    return {
      ...extras,
      warning: `The run is kept as it stands${task.scene.bots ? ", and counts as a loss" : ""}.${extras ? "" : " It cannot be played again."}`,
      add: (row) => outbox.add(row, match.hash()),
      async save() {
        const isOver = () => match.status() !== "playing";
        // A match may be over before its first tick, and the server must hear of that too.
        if (isOver() || outbox.waiting.length > 0) await outbox.send();
        while (isOver() && outbox.waiting.length > 0) await outbox.send();
      },
      note(kind, seconds) {
        notes[kind]++;
        notes[kind === "frames" ? "frame_seconds" : "hidden_seconds"] += seconds;
      },
    };
  });
}
