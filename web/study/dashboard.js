// The dashboard. Its token is in the link's fragment, which no server or proxy is ever sent.
import { button, heading } from "../play/widgets.js";
import { element } from "../playback/dom.js";
import { createPlayback } from "../playback/playback.js";
import { ask, call } from "./api.js";
import { gameCalled } from "./parts.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const content = element("div");
const token = () => encodeURIComponent(location.hash.slice(1));
let shown = "";

/** @param {Error} error */
function showFault(error) {
  shown = "";
  content.replaceChildren(element("section", {}, `The dashboard cannot be shown: ${error.message}.`));
}

async function refresh() {
  const menus = [...content.querySelectorAll("select")].map((menu) => [menu.name, menu.value]);
  const html = await ask(`dashboard?${new URLSearchParams(menus)}`, token());
  if (html === shown) return;
  const scrolled = [...content.querySelectorAll(".tall")].map((list) => list.scrollTop);
  // The server has escaped all that participants wrote, and the page's policy runs no script that is inline.
  content.innerHTML = shown = html;
  content.querySelectorAll(".tall").forEach((list, i) => (list.scrollTop = scrolled[i] ?? 0));
}

/** @param {string} run */
async function watch(run) {
  const recording = await call(`replay?${new URLSearchParams({ run })}`, token());
  const game = await gameCalled(recording.game);
  const dialog = element("dialog", { onclose: () => dialog.remove() },
    element("p", { className: "buttons" }, element("b", {}, `${run} on ${recording.level_name}`), button("Close", () => dialog.close(), true)),
    createPlayback(game, recording));
  main.append(dialog);
  dialog.showModal();
}

/** @param {string} participant */
async function forget(participant) {
  if (!confirm(`Delete ${participant}, with all their runs and answers? This cannot be undone.`)) return;
  await call("forget", token(), { participant });
  await refresh();
}

const update = () => refresh().catch(showFault);
content.onchange = update;
content.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement) (target.name === "Watch" ? watch : forget)(target.value).catch(showFault);
});
addEventListener("hashchange", update);
main.replaceChildren(element("p", { className: "kind" }, "Dashboard"), ...heading((await call("study", "")).title), content);
for (;;) {
  if (!document.hidden && !(document.activeElement instanceof HTMLSelectElement)) await update();
  await new Promise((resolve) => setTimeout(resolve, shown ? 15000 : 3000));
}
