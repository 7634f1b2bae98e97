// The page's own addresses, such as #/episodes/ID?step=3. They live in the fragment.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/**
 * "?a=1&b=2" without what is absent or empty, or "".
 * @param {Query} query
 */
export function toQuery(query) {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if ((value ?? "") !== "") parameters.set(name, String(value));
  }
  const text = parameters.toString();
  return text && `?${text}`;
}

/**
 * @param {"play" | "episodes" | "runs"} section
 * @param {string} id
 * @param {Query} query
 */
export const addressOf = (section, id = "", query = {}) =>
  `#/${section}${id && `/${encodeURIComponent(id)}`}${toQuery(query)}`;

export function currentAddress() {
  const [, section = "", id = "", query = ""] =
    /^#\/([^/?]*)\/?([^?]*)\??(.*)$/.exec(location.hash) ?? [];
  try {
    return { section, id: decodeURIComponent(id), query: new URLSearchParams(query) };
  } catch {
    return { section, id, query: new URLSearchParams(query) };
  }
}

/**
 * Changes the address without opening another view.
 * @param {string} address
 */
export function rewriteAddress(address) {
  try {
    history.replaceState(null, "", address);
  } catch {
    // Safari refuses more than about ten a second, which a scrubber exceeds.
  }
}
