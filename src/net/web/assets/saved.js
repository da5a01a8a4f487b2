// Stores what must outlive a reload, in this tab only. It never stores a password.

/**
 * @typedef {object} Saved
 * @property {string} [token]
 * @property {string} [code] The server last accepted this join code.
 * @property {string} [wallCode] The wall was last given this join code.
 * @property {string | null} [name]
 * @property {string | null} [playing]
 * @property {string[]} [ignored]
 * @property {number} [session]
 * @property {number} [seen] This is the number of the session's latest frame.
 * @property {number} [read] This was the value of `seen` when the chat was last read.
 */

/**
 * Returns what was saved, or nothing if the browser blocks storage. The page then works, but cannot resume after a
 * reload.
 * @param {Window} [tab]
 * @returns {Saved}
 */
export function load(tab = window) {
  try {
    return JSON.parse(tab.sessionStorage.getItem("yore") ?? "{}");
  } catch {
    return {};
  }
}

/**
 * @param {Saved} saved
 * @returns {void}
 */
export function save(saved) {
  try {
    sessionStorage.setItem("yore", JSON.stringify(saved));
  } catch {
    // The browser blocks storage, and the page works without it.
  }
}

/**
 * Returns the join code that the wall's QR code put in the address, and removes it so that a reload does not try it
 * again.
 * @returns {string | undefined}
 */
export function takeCodeFromAddress() {
  const address = new URL(location.href);
  const code = address.searchParams.get("code") ?? undefined;
  address.searchParams.delete("code");
  history.replaceState(null, "", address);
  return code;
}
