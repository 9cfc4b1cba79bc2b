// The dashboard. Its token is in the link's fragment, which no server or proxy is ever sent.
import { button, heading } from "../play/widgets.js";
import { element } from "../playback/dom.js";
import { createPlayback } from "../playback/playback.js";
import { Refusal, ask, call, nullIf } from "./api.js";
import { morph } from "./morph.js";
import { gameCalled } from "./parts.js";

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const content = element("div");
const token = () => encodeURIComponent(location.hash.slice(1));
let isShown = false;

/** @param {Error} error */
function wordsFor(error) {
  const status = error instanceof Refusal ? error.status : 0;
  return status === 401 ? "This link needs the token that the server printed when it last started. Ask whoever runs the server for the dashboard's whole link. With --token-file they can give you one that lasts."
    : status === 404 ? "That has been deleted."
    : `That did not work: ${error.message}.`;
}

/**
 * The server has escaped all that participants wrote, and the page's policy runs no script that is inline.
 * @param {string} route
 * @param {string[][] | Record<string, string>} query
 */
const partFrom = async (route, query) => element("div", { innerHTML: await ask(`${route}?${new URLSearchParams(query)}`, token()) });

async function refresh() {
  try {
    morph(content, await partFrom("dashboard", [...content.querySelectorAll("select")].map((menu) => [menu.name, menu.value])));
    isShown = true;
  } catch (error) {
    content.replaceChildren(element("section", {}, wordsFor(/** @type {Error} */ (error))));
    isShown = false;
  }
}

/**
 * @param {string} title
 * @param {Node[]} parts
 */
function showDialog(title, ...parts) {
  const dialog = element("dialog", { onclose: () => dialog.remove() },
    element("p", { className: "buttons" }, element("b", {}, title), button("Close", () => dialog.close(), true)), ...parts);
  main.append(dialog);
  dialog.showModal();
}

/** @type {Record<string, (value: string, more: DOMStringMap) => Promise<void>>} By the names of the server's buttons. */
const ACTIONS = {
  async Watch(run) {
    const recording = await call(`replay?${new URLSearchParams({ run })}`, token());
    showDialog(run, element("p", { className: "note" }, recording.caption), createPlayback(await gameCalled(recording.game), recording));
  },
  async Answers(participant) {
    showDialog(`What ${participant} answered`, await partFrom("answers", { participant }));
  },
  async Delete(participant) {
    if (!confirm(`Delete ${participant}, with all their runs and answers? This cannot be undone.`)) return;
    // Someone else may have deleted them first.
    await call("forget", token(), { participant }).catch(nullIf(404));
    await refresh();
  },
  async Download(file, { participant = "" }) {
    const text = await ask(`export?${new URLSearchParams({ file, participant })}`, token());
    const href = URL.createObjectURL(new Blob([text], { type: file.endsWith(".csv") ? "text/csv" : "application/json" }));
    element("a", { href, download: participant ? `${participant}-${file}` : file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  },
};

main.addEventListener("click", async ({ target }) => {
  if (!(target instanceof HTMLButtonElement && target.name in ACTIONS) || target.classList.contains("busy")) return;
  target.classList.add("busy");
  await ACTIONS[target.name](target.value, target.dataset).catch((error) => {
    showDialog(wordsFor(error));
    return refresh();
  });
  target.classList.remove("busy");
});
content.onchange = refresh;
addEventListener("hashchange", refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
main.replaceChildren(element("p", { className: "kind" }, "Dashboard"), ...heading((await call("study", "")).title), content);
for (;;) {
  if (!document.hidden) await refresh();
  await new Promise((resolve) => setTimeout(resolve, isShown ? 15000 : 3000));
}
