// A button brings a new card, which may have another button in the same place. One gesture must not press both.
import { element } from "../playback/dom.js";

/** The longest that systems allow between the halves of a double click, unless it is changed. */
const DOUBLE_MILLISECONDS = 500;

export function ignoreDoublePresses() {
  addEventListener("click", ({ target, detail, clientX, clientY }) => {
    // A click from the keyboard has no count, and a replay's controls stay where they are.
    if (detail === 0 || !(target instanceof HTMLButtonElement) || target.closest(".playback")) return;
    const shield = element("i", { className: "shield", onmousedown: (event) => event.preventDefault() });
    Object.assign(shield.style, { left: `${clientX}px`, top: `${clientY}px` });
    document.body.append(shield);
    setTimeout(() => shield.remove(), DOUBLE_MILLISECONDS);
  });
  // A key that is still held, as for a jump when the game ends.
  addEventListener("keydown", (event) => event.repeat && ["Enter", " "].includes(event.key) && event.target instanceof HTMLButtonElement && event.preventDefault());
}
