// The page for participants and players: a study or free play, and what is said when either fails.
import { button } from "../play/widgets.js";
import { element } from "../playback/dom.js";
import { Refusal } from "./api.js";
import { front, newCard } from "./cards.js";
import { runFreePlay } from "./free-play.js";
import { Conflict } from "./outbox.js";
import { ignoreDoublePresses } from "./presses.js";
import { runStudy } from "./steps.js";

async function sayDeleted() {
  history.replaceState(null, "", location.pathname + location.search);
  newCard("Your data is deleted", ["You can close this page."]);
}

/** @param {Error} error */
function explain(error) {
  const again = (/** @type {string} */ label) => button(label, () => location.reload());
  if (error instanceof Conflict) {
    newCard("Let us pick up again", ["This run went on in another tab or window."]).append(again("Carry on from what is saved"));
  } else if (error instanceof Refusal && error.status === 401) {
    const words = front.offers ? "The server was started afresh, or your runs were deleted."
      : "What you did here has been deleted, either by you in another window or by those who run the study.";
    newCard("The server no longer knows you", [words]).append(again("Start again"));
  } else {
    newCard("Something went wrong", ["What you did before this is saved. If it happens again, try another browser, or tell whoever sent you the link."])
      .append(again("Carry on from what is saved"), element("details", {}, element("summary", {}, "What to tell them"), error.message));
  }
}

document.title = front.title;
ignoreDoublePresses();
(location.hash === "#deleted" ? sayDeleted : front.offers ? runFreePlay : runStudy)().catch(explain);
