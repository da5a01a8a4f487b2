// What outlives a reload, in this tab only. A password is never among it.

/**
 * @typedef {object} Saved
 * @property {string} [token]
 * @property {string} [code] The last join code that the server accepted.
 * @property {string} [wallCode] The last that the wall was given.
 * @property {string | null} [name]
 * @property {string | null} [playing]
 * @property {string[]} [ignored]
 * @property {number} [session]
 * @property {number} [seen] The number of that session's last frame to arrive.
 * @property {number} [read] The same when the chat was last read.
 */

/**
 * A browser that blocks storage throws. The page then works, but for coming back after a reload.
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
    // As for `load`.
  }
}

/**
 * The join code from the wall's QR code. It leaves the address, or a reload would try it again.
 * @returns {string | undefined}
 */
export function takeCodeFromAddress() {
  const address = new URL(location.href);
  const code = address.searchParams.get("code") ?? undefined;
  address.searchParams.delete("code");
  history.replaceState(null, "", address);
  return code;
}
