// Wires the host's page together, and keeps it up to date. The server carries out and words every request.

import "./class_list.js";
import { drawClasses } from "./classes.js";
import { drawContests } from "./contests.js";
import { ignoreSecondClicks } from "./double_click.js";
import { byId, setText } from "./draw.js";
import { button } from "./parts.js";
import { drawRoom } from "./room.js";
import { WrongSecret, download, downloadWorkbook, overview } from "./server.js";

const POLL_MS = 1000;
const NEW_LINK =
  "Each start of Yore prints a new link to this page, and so does the command \u201cyore admin page\u201d.";

let timer = 0;
/** Counts the times that the page has asked, so that a late answer cannot replace a newer one. */
let asked = 0;

/**
 * @param {import("./server.js").Overview} state
 * @returns {void}
 */
function draw(state) {
  const faults = [];
  if (state.trouble) faults.push(`${state.trouble} Records waiting: ${state.unwritten}.`);
  if (state.backup.is_failing) faults.push("The daily backup is failing; see Records.");
  setText("health", faults.join(" ") || "Results are being stored.");
  byId("health").className = faults.length > 0 ? "failing" : "";
  setText("last-backup", state.backup.text);
  byId("last-backup").className = state.backup.is_failing ? "refusal" : "faint";
  byId("gone").hidden = true;
  byId("parts").hidden = false;
  byId("parts").inert = false;
  drawRoom(state);
  drawContests(state);
  drawClasses(state);
}

/**
 * @param {unknown} failure
 * @returns {void}
 */
function drawGone(failure) {
  const cause =
    failure instanceof WrongSecret
      ? "This link is not whole, or is from an earlier start."
      : "The server has stopped, or cannot be reached.";
  setText("gone", `${cause} ${NEW_LINK}`);
  byId("gone").hidden = false;
  setText("health", "");
  byId("parts").inert = true;
}

/** @returns {Promise<void>} */
async function refresh() {
  asked += 1;
  const number = asked;
  clearTimeout(timer);
  const [answer] = await Promise.allSettled([overview()]);
  if (number !== asked) return;
  timer = setTimeout(refresh, POLL_MS);
  if (answer.status === "fulfilled") draw(answer.value);
  else drawGone(answer.reason);
}

const tabs = [...document.querySelectorAll("button")].filter((tab) => tab.dataset.part);
for (const tab of tabs) {
  tab.onclick = () => {
    for (const other of tabs) {
      byId(other.dataset.part ?? "").hidden = other !== tab;
      if (other === tab) other.setAttribute("aria-current", "page");
      else other.removeAttribute("aria-current");
    }
  };
}
// Swedish dates are written as ISO 8601 has them, and this one is in the host's own time zone.
const today = () => new Date().toLocaleDateString("sv");
byId("backup").append(button("Download a backup", () => download("backup", `yore-${today()}.db`), "next"));
byId("workbooks").append(
  button("All the boards", () => downloadWorkbook(`boards-${today()}`, {})),
  button("Every game", () => downloadWorkbook(`games-${today()}`, { games: "true" })),
);
ignoreSecondClicks();
addEventListener("requested", refresh);
refresh();
