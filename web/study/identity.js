// Who is at the browser. Each participant has a secret, and one browser may keep those of several people.
import { call, nullIf } from "./api.js";
import { choice, front, linkBack, newCard } from "./cards.js";
import { keep, kept, keptList } from "./keeping.js";

/** After so long with no sign of them, someone else may have sat down. */
const IDLE_MILLISECONDS = 15 * 60 * 1000;
/** As Prolific, Mechanical Turk and CloudResearch Connect name it, after our own. */
const RECRUIT_PARAMETERS = ["id", "PROLIFIC_PID", "workerId", "participantId"];

/** The id that a recruiting site put in the link. */
export const recruit = ([front.recruit_parameter ?? "id", ...RECRUIT_PARAMETERS].map(parameter).find(Boolean) ?? "").slice(0, 200);
const SECRETS = `secret ${recruit}`;
let present = "";

/**
 * From the page's link, in whatever case a recruiting site or a hand has written its name.
 * @param {string} name
 */
function parameter(name) {
  const given = [...new URLSearchParams(location.search)].filter(([, value]) => value);
  return (given.find(([key]) => key === name) ?? given.find(([key]) => key.toLowerCase() === name.toLowerCase()))?.[1] ?? "";
}

/**
 * Takes all of a participant's out of this browser.
 * @param {string} secret
 */
export function forget(secret) {
  keep(SECRETS, keptList(SECRETS).filter((other) => other !== secret));
  for (const name of ["outbox", "draft"]) keep(`${name} ${secret}`, null);
}

/** Loads the page afresh, which then asks who is there. */
export function signOut() {
  present = "";
  keep("latest", null);
  location.reload();
}

/**
 * Those who have used this browser and whom the server still knows, the latest first.
 * @returns {Promise<{secret: string, participant: string, joined: number, completed: boolean}[]>}
 */
export async function knownPeople() {
  const people = await Promise.all(keptList(SECRETS).map(async (secret) => ({ secret, ...await call("standing", secret).catch(nullIf(401)) })));
  // A study's are kept, as the server may only have been started on the wrong database.
  for (const { secret, participant } of people) if (!participant && front.offers) forget(secret);
  return people.filter(({ participant }) => participant).reverse();
}

/** Gives the new participant's secret. */
export async function join() {
  const secret = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  keep(SECRETS, [...keptList(SECRETS), secret]);
  await call("join", secret, { recruit });
  return secret;
}

/** A reload shows only what was on the screen a moment ago, so it asks nothing. */
function secretBeforeReload() {
  const before = kept("present", "sessionStorage");
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return visit?.type === "reload" && Date.now() - before?.touched < IDLE_MILLISECONDS ? before.secret : "";
}

/** @param {Awaited<ReturnType<typeof knownPeople>>} people */
async function askWho(people) {
  const labels = people.map(({ participant, joined, completed }) => {
    const began = new Date(joined * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return `I am ${participant}, who began on ${began}${completed ? " and finished" : ""}`;
  });
  const card = newCard("Who is there?", ["This browser has been used for the study before. If that was you, you can carry on where you were."]);
  return people[await choice(card, ["I am new here", ...labels]) - 1]?.secret;
}

/** Nothing is stored about anyone until they have agreed. */
async function getConsent() {
  const { title = "You are not taking part", text = ["Nothing about you has been stored. You can close this page."], link } = front.declined ?? {};
  const fill = (/** @type {string} */ words) => words.split("{recruit}").join(recruit);
  while (await choice(newCard("Before you start", front.consent), ["I agree, and want to take part"], ["I do not want to take part"]) === 1) {
    const card = newCard(fill(title), text.map(fill));
    card.append(...linkBack(link?.replaceAll("{recruit}", encodeURIComponent(recruit)), "Return to the site that sent you"));
    await choice(card, [], ["Read the terms again"]);
  }
}

/** @returns {Promise<string>} */
async function findSecret() {
  const people = await knownPeople();
  // An id in the link says who is there, unless someone else has used the browser since.
  const expected = secretBeforeReload() || (recruit && kept("latest"));
  const known = people.find(({ secret }) => secret === expected)?.secret ?? (people.length > 0 && await askWho(people));
  if (known) return known;
  const before = keptList(SECRETS);
  await getConsent();
  // Another tab may have joined meanwhile.
  return keptList(SECRETS).every((secret) => before.includes(secret)) ? join() : findSecret();
}

/** Keeps track of whether they are still there. */
function watchPresence() {
  let touched = Date.now();
  for (const name of ["pointerdown", "pointermove", "keydown"]) addEventListener(name, () => Date.now() - touched < IDLE_MILLISECONDS && (touched = Date.now()));
  addEventListener("pagehide", () => keep("present", { secret: present, touched }, "sessionStorage"));
  const timer = setInterval(async () => {
    if (Date.now() - touched < IDLE_MILLISECONDS || !keptList(SECRETS).includes(present)) return;
    clearInterval(timer);
    // Its pause puts a game's inputs away. A reload while the server is away would leave no page.
    dispatchEvent(new Event("blur"));
    newCard("Are you still there?", ["One moment."]);
    await call("study", "");
    signOut();
  }, 2000);
}

/** The secret of whoever is there, once they have said who they are, or have agreed and joined. */
export async function identify() {
  present = await findSecret();
  keep("latest", present);
  watchPresence();
  return present;
}
