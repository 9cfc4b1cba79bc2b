// What the browser keeps across a reload. Where it will keep nothing, the study still runs.

/** @param {string} name */
function keyOf(name) {
  return `understudy ${location.pathname} ${name}`;
}

/**
 * @param {string} name
 * @param {unknown} value Null removes it.
 */
export function keep(name, value) {
  try {
    if (value === null) localStorage.removeItem(keyOf(name));
    else localStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // Storage is off or full.
  }
}

/** @param {string} name */
export function kept(name) {
  try {
    return JSON.parse(localStorage.getItem(keyOf(name)) ?? "null");
  } catch {
    return null;
  }
}
