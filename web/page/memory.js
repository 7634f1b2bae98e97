// What the tab remembers. A frame may be denied storage, and then remembers until it is reloaded.

/** @type {Map<string, string>} */
const held = new Map();

/** @param {string} name Gateways behind one proxy share an origin, but not a path. */
const keyOf = (name) => `layoutenv ${location.pathname} ${name}`;

/** @param {string} name */
export function recall(name) {
  try {
    return held.get(name) ?? sessionStorage.getItem(keyOf(name)) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  held.set(name, value);
  try {
    sessionStorage.setItem(keyOf(name), value);
  } catch {
    // `held` has it.
  }
}
