// Talking to the studio. Its token is in the link's fragment, which is sent to nobody else.

const STOPPED = "The studio has stopped. Start it again, and open its new link. Your choices are saved.";

/** The studio said no, or is gone. */
class Refusal extends Error {}

/**
 * @param {string} route
 * @param {object} body
 */
export async function call(route, body) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(location.hash.slice(1))}`, "Content-Type": "application/json" };
  const [ok, reply] = await fetch(`api/${route}`, { method: "POST", headers, body: JSON.stringify(body) })
    .then(async (response) => [response.ok, await response.json()]).catch(() => [false, { error: STOPPED }]);
  if (!ok) throw new Refusal(reply.error);
  return reply;
}

/** @param {string} text */
export function sentenceOf(text) {
  // A file's name keeps its case.
  const opening = /^\S*[.:_]/.test(text) ? text : text.charAt(0).toUpperCase() + text.slice(1);
  return /[.?]$/.test(opening) ? opening : `${opening}.`;
}

/** @param {unknown} error From call(). */
export function wordsFor(error) {
  if (error instanceof Refusal) return sentenceOf(error.message);
  reportError(error);
  return `The page has a fault (${error}). Reload it; your choices are saved.`;
}
