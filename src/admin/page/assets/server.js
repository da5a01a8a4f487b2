// Talks to the server. Every call carries the secret from the link, which leaves the address bar at once, since the
// screen may be on a projector.

/**
 * @typedef {object} Overview
 * @property {{url: string, telnet: string, ssh: string | null, code: string | null}} join
 * @property {boolean} has_web
 * @property {boolean} is_chat_on
 * @property {string | null} trouble While the database cannot be written, this says why and what to do.
 * @property {number} unwritten
 * @property {{text: string, is_failing: boolean}} backup
 * @property {number} online
 * @property {{name: string, address: string, doing: string}[]} players Only the first few hundred are listed.
 * @property {{text: string, lift: Request}[]} sanctions
 * @property {{name: string, members: number}[]} groups
 * @property {{id: number, name: string}[]} past
 * @property {Contest | null} contest
 *
 * @typedef {import("./contest.js").Contest & {id: number, group: string | null, is_repeated: boolean, ending: string, missing: string[], missing_count: number}} Contest
 *
 * @typedef {object | string} Request This is a `Request` of admin/request.rs.
 * @typedef {{text: string, prompt: string, button: string, mark: string}} Question
 * @typedef {{name: string, group: string | null, password: string, games: number, last_played: string | null}} Player
 *
 * @typedef {object} Answer It has exactly one of these.
 * @property {{text: string}} [said]
 * @property {Player[]} [players]
 * @property {{rows: string[][], note: string}} [table]
 * @property {import("./class_list.js").Preview} [preview]
 * @property {{rows: string[][], lacking: string[]}} [slips]
 * @property {Question} [question]
 */

const OVERVIEW_TIMEOUT_MS = 8000;

/** The server is there, but does not take this page's secret. */
export class WrongSecret extends Error {}

let secret = "";
/** @type {Overview} */
let latestOverview;

/** @returns {void} */
function takeSecret() {
  if (location.hash) secret = encodeURIComponent(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  try {
    secret ||= sessionStorage.getItem("secret") ?? "";
    sessionStorage.setItem("secret", secret);
  } catch {
    // The browser blocks storage. The page works, and needs its link again after a reload.
  }
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Response>}
 */
async function call(path, options) {
  const headers = { Authorization: `Bearer ${secret}`, "Content-Type": "application/json" };
  const response = await fetch(path, { ...options, headers }).catch(() => null);
  if (!response) throw new Error("The server did not answer. Look at whether that was done before you try again.");
  if (response.status === 403) throw new WrongSecret("This link does not fit the server.");
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @returns {Promise<Overview>} */
export async function overview() {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), OVERVIEW_TIMEOUT_MS);
  const response = await call("overview", { signal: timeout.signal });
  latestOverview = await response.json();
  return latestOverview;
}

/** @returns {Overview} Returns what the server last sent. No control is shown before the first. */
export function latest() {
  return latestOverview;
}

/**
 * Sends a request, and throws the server's words if it is refused.
 * @param {Request} request
 * @param {string} [agreed] This is the mark of the question that the host has said yes to.
 * @returns {Promise<Answer>}
 */
export async function ask(request, agreed) {
  const response = await call("request", { method: "POST", body: JSON.stringify({ request, agreed }) });
  const { Ok, Err } = await response.json();
  dispatchEvent(new Event("requested"));
  if (Err?.refused) throw new Error(Err.refused.why);
  // What is left in `Err` is a question, which the caller shows.
  return Ok ?? Err;
}

/**
 * @param {string} path
 * @param {string} file The browser saves it under this name.
 * @returns {Promise<string>} Returns words for the host.
 */
export async function download(path, file) {
  const response = await call(path);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = file;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  const warning =
    response.headers.get("yore-lacks-places") === "true"
      ? " A contest's places are left out, since results are waiting for the disk."
      : "";
  return `Your browser has downloaded ${file}.${warning}`;
}

/**
 * @param {string} name
 * @param {Record<string, string>} sheet This is a `Sheet` of admin/export.
 * @returns {Promise<string>}
 */
export function downloadWorkbook(name, sheet) {
  return download(`workbook?${new URLSearchParams(sheet)}`, `${name}.xlsx`);
}

addEventListener("hashchange", takeSecret);
takeSecret();
