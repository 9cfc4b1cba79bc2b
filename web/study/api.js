// Talking to the server, for as long as it takes.

/** The server understood, and said no. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** @param {string} text Empty once all is well. */
function showTrouble(text) {
  Object.assign(document.getElementById("trouble") ?? {}, { textContent: text, hidden: !text });
}

/**
 * @param {string} url
 * @param {RequestInit} options
 * @param {number} seconds
 * @returns {Promise<[number, string]>} The status, which is 0 if no answer came, and the reply.
 */
function attempt(url, options, seconds) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), seconds * 1000);
  return fetch(url, { ...options, signal: patience.signal })
    .then(async (response) => /** @type {[number, string]} */ ([response.status, await response.text()]))
    .catch(() => /** @type {[number, string]} */ ([0, ""]))
    .finally(() => clearTimeout(timer));
}

/**
 * No route stores an answer or an input twice, so a request that gets no answer is sent again.
 * @param {string} route
 * @param {string} secret
 * @param {object} [body] With one, it is a POST.
 * @returns {Promise<string>}
 */
export async function ask(route, secret, body) {
  const options = {
    method: body ? "POST" : "GET",
    headers: { Authorization: `Bearer ${secret}`, "Content-Type": "application/json" },
    body: body && JSON.stringify(body),
    // So that the last inputs leave even as the tab closes.
    keepalive: route === "inputs",
  };
  for (let tries = 0; ; tries++) {
    // A task may hold a large scene, which a slow line needs longer for; and an export takes long to make.
    const seconds = route === "inputs" ? 20 : route.startsWith("export") ? 600 : 20 * 2 ** Math.min(tries, 4);
    const [status, reply] = await attempt(`api/${route}`, options, seconds);
    if (status > 0 && status < 500 && status !== 408 && status !== 429) {
      showTrouble("");
      if (status === 200) return reply;
      throw new Refusal(status, reply.startsWith("{") ? JSON.parse(reply).error : `the server answered ${status}`);
    }
    if (tries > 0) {
      showTrouble(`${status === 507 ? "The server has no room left" : "The server cannot be reached"}. `
        + "Keep this page open: it will go on trying, and nothing is lost.");
    }
    await new Promise((resolve) => setTimeout(resolve, Math.min(300 * 2 ** tries, 4000) * (0.5 + Math.random())));
  }
}

/**
 * @param {string} route
 * @param {string} secret
 * @param {object} [body]
 */
export async function call(route, secret, body) {
  return JSON.parse(await ask(route, secret, body));
}

/**
 * For catch(): gives null if the server refused with this status, and lets any other failure go on.
 * @param {number} status
 */
export const nullIf = (status) => (/** @type {unknown} */ error) => (error instanceof Refusal && error.status === status ? null : Promise.reject(error));
