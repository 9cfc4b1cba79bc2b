// What the browser keeps across a reload. Where it will keep nothing, the study still runs.

/** @param {string} name */
function keyOf(name) {
  return `understudy ${location.pathname} ${name}`;
}

/**
 * @param {string} name
 * @param {unknown} value Null removes it.
 * @param {"localStorage" | "sessionStorage"} where The second is this tab's own.
 */
export function keep(name, value, where = "localStorage") {
  try {
    if (value === null) window[where].removeItem(keyOf(name));
    else window[where].setItem(keyOf(name), JSON.stringify(value));
  } catch {
    // Storage is off or full.
  }
}

/**
 * @param {string} name
 * @param {"localStorage" | "sessionStorage"} where
 */
export function kept(name, where = "localStorage") {
  try {
    return JSON.parse(window[where].getItem(keyOf(name)) ?? "null");
  } catch {
    return null;
  }
}

/**
 * One value counts as a list of one.
 * @param {string} name
 */
export const keptList = (name) => [kept(name) ?? []].flat();
