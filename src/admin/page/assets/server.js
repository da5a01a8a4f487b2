// Talks to the server. Every call carries the secret from the link, which leaves the address bar at once, since the
// screen may be on a projector.

/**
 * @typedef {object} Overview
 * @property {{url: string, telnet: string, ssh: string | null, code: string | null}} join
 * @property {boolean} has_web
 * @property {boolean} is_chat_on
 * @property {boolean} can_write
 * @property {number} unwritten
 * @property {number} online
 * @property {{name: string, address: string, doing: string}[]} players Only the first few hundred are listed.
 * @property {{text: string, lift: string[]}[]} sanctions
 * @property {[name: string, members: number][]} groups
 * @property {string[]} past
 * @property {import("./contest.js").Contest | null} contest
 * @property {string[]} missing
 * @property {number} missing_count
 *
 * @typedef {object} Answer It has exactly one of these.
 * @property {string} [Done]
 * @property {string} [Failed]
 * @property {{table: string, note: string}} [Table]
 * @property {{text: string, number: number}} [Preview]
 */

const OVERVIEW_TIMEOUT_MS = 8000;

/** The server is there, but does not take this page's secret. */
export class WrongSecret extends Error {}

/** @returns {void} */
function takeSecret() {
  if (location.hash) sessionStorage.setItem("secret", encodeURIComponent(location.hash.slice(1)));
  history.replaceState(null, "", location.pathname);
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
async function call(path, options) {
  const headers = { Authorization: `Bearer ${sessionStorage.getItem("secret")}`, "Content-Type": "application/json" };
  const response = await fetch(path, { ...options, headers }).catch(() => null);
  if (!response) throw new Error("The server did not answer. Look at whether that was done before you try again.");
  if (response.status === 403) throw new WrongSecret("This link does not fit the server.");
  if (response.status === 413) throw new Error("That is too long.");
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @returns {Promise<Overview>} */
export async function overview() {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), OVERVIEW_TIMEOUT_MS);
  return (await call("overview", { signal: timeout.signal })).json();
}

/**
 * Sends a request, and throws the server's words if it is refused.
 * @param {string[]} words These would follow `yore admin`. Put `--` before any text that the host has typed.
 * @param {{list?: string, agreed?: number}} [more]
 * @returns {Promise<Answer>}
 */
export async function request(words, more) {
  const response = await call("request", { method: "POST", body: JSON.stringify({ words, ...more }) });
  const answer = /** @type {Answer} */ (await response.json());
  dispatchEvent(new Event("requested"));
  if (answer.Failed !== undefined) throw new Error(answer.Failed);
  return answer;
}

/**
 * @param {string} path
 * @param {string} file The browser saves it under this name.
 * @returns {Promise<string>} Returns words for the host.
 */
export async function download(path, file) {
  const [response, link] = [await call(path), document.createElement("a")];
  [link.href, link.download] = [URL.createObjectURL(await response.blob()), file];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  const warning = response.headers.get("yore-lacks-places") === "true" ? " A contest's places are left out, since results are waiting for the disk." : "";
  return `Your browser has downloaded ${file}.${warning}`;
}

/**
 * @param {string} name
 * @param {Record<string, string>} sheet These are the flags of `yore export`.
 * @returns {Promise<string>}
 */
export function downloadWorkbook(name, sheet) {
  return download(`workbook?${new URLSearchParams(sheet)}`, `${name}.xlsx`);
}

addEventListener("hashchange", takeSecret);
takeSecret();
