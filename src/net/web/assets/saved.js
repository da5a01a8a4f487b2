// Stores what must outlive a reload, in this tab only. It never stores a password.

/**
 * @typedef {object} Saved
 * @property {string} [token]
 * @property {string} [code] The server last accepted this join code.
 * @property {string} [wallCode] The wall was last given this join code.
 * @property {string} [leaving] The player has logged out, and the server may not know yet that this token has ended.
 * @property {string | null} [name] This player is logged in, or their token waits to log them in again.
 * @property {string} [sentName] This name has been sent, and has neither logged in nor been turned down.
 * @property {boolean} [hadPassword] The server has asked for the password of `sentName`.
 * @property {boolean} [isNameLocked] A name has been sent, and the player has not chosen to give another.
 * @property {import("./chat.js").Kept[]} [chat]
 * @property {string} [draft] The player had typed this line, and had not sent it.
 * @property {number} [lastLine] This is the number of the last line that the page has sent.
 * @property {import("./unanswered.js").Sent[]} [unansweredChat]
 * @property {string | null} [playing]
 * @property {string[]} [ignored]
 * @property {number} [session]
 * @property {number} [seen] This is the number of the session's latest frame.
 * @property {number} [read] This was the value of `seen` when the chat was last read.
 */

/**
 * Returns what was saved, or nothing if the browser blocks storage. The page then works, but cannot resume after a
 * reload.
 * @returns {Saved}
 */
export function load() {
  try {
    return JSON.parse(sessionStorage.getItem("yore") ?? "{}");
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

/**
 * Returns this browser's secret, by which a name without a password knows it again. If the browser blocks storage it
 * has none, and is known by its address.
 * @returns {string | undefined}
 */
export function deviceSecret() {
  try {
    const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
    const secret =
      localStorage.getItem("yore-device") ?? bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
    localStorage.setItem("yore-device", secret);
    return secret;
  } catch {
    return undefined;
  }
}
