// Every name on the wall can be read, with any mix of people and bots.

import assert from "node:assert/strict";
import { PROJECTOR, scenario } from "./scenario.js";
import { TcpPlayer } from "./support.js";

/** These lie on each side of each boundary between pages. */
const MIXES = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
  [25, 1],
  [1, 23],
  [34, 14],
  [15, 15],
  [16, 16],
  [30, 0],
  [31, 0],
  [40, 0],
  [41, 0],
  [20, 20],
  [20, 21],
  [0, 60],
  [60, 0],
  [60, 60],
];
const TURN_MS = 8000;

function rowsOf(league, count, games) {
  return Array.from({ length: count }, (_, index) => ({
    league,
    // Two share each place, so the podium is at its tallest.
    place: index < 4 ? index - (index % 2) + 1 : index + 1,
    name: `${index % 2 ? "WWWWWWWWWWWWWWWWW" : "Christopher-Richa"}${league[0]}${10 + index}`,
    wins: games,
    played: games,
    tie: "just after",
    marks: games > 12 ? [] : Array(games).fill(true),
  }));
}

/** Runs in the page. Returns the names shown, and all that is wrong with the layout. */
function inspect() {
  const stage = document.querySelector(".contest").getBoundingClientRect();
  const parts = [
    ...document.querySelectorAll("main :is(.name, .standing li > span, .headings small, .step, h3, .head p)"),
  ];
  const boxes = parts.filter((part) => part.textContent).map((part) => ({ part, box: part.getBoundingClientRect() }));
  const faults = [];
  for (const [index, { part, box }] of boxes.entries()) {
    const size = Math.min(box.height, parseFloat(getComputedStyle(part).fontSize));
    if (size < 12) faults.push(`${part.textContent} is ${size} px`);
    if (part.matches(".name") && (part.scrollWidth > part.clientWidth + 1 || box.width < 110))
      faults.push(`${part.textContent} is cut`);
    if (box.bottom > stage.bottom || box.right > stage.right) faults.push(`${part.textContent} is outside`);
    for (const { part: other, box: next } of boxes.slice(index + 1)) {
      const across = Math.min(box.right, next.right) - Math.max(box.left, next.left);
      const down = Math.min(box.bottom, next.bottom) - Math.max(box.top, next.top);
      if (across > 1 && down > 1) faults.push(`${part.textContent} overlaps ${other.textContent}`);
    }
  }
  return { names: [...document.querySelectorAll("main .name")].map((name) => name.textContent), faults };
}

for (const [width, height] of [
  [1280, 720],
  [1920, 1080],
]) {
  scenario(
    `at ${width}x${height} every name is readable and nothing overlaps`,
    { viewport: { width, height } },
    async ({ server, page }) => {
      server.admin("contest", "open", "Seven B");
      const wall = await (await fetch(`${server.origin}/board.json`)).json();
      await page.goto(`${server.origin}/board`);
      await page.getByText("0 online").waitFor();
      await page.route("**/board.json", () => {});
      for (const phase of ["open", "running", "over"]) {
        for (const games of phase === "open" ? [6] : [6, 12, 200]) {
          for (const [people, bots] of MIXES) {
            const rows = [...rowsOf("people", people, games), ...rowsOf("bots", bots, games)];
            const contest = { ...wall.contest, phase, games, rows, entrants: rows.length, seconds_left: 600 };
            const seen = new Set();
            for (let turn = 0; turn < 4 && (turn === 0 || seen.size < rows.length); turn++) {
              await page.evaluate(
                async ([shown, now]) => {
                  performance.now = () => now;
                  (await import("./assets/board.js")).drawWall(shown);
                },
                [{ ...wall, contest }, turn * TURN_MS],
              );
              const { names, faults } = await page.evaluate(inspect);
              assert.deepEqual(faults.slice(0, 3), [], `${phase}, ${games} games, ${people} people, ${bots} bots`);
              for (const name of names) seen.add(name);
            }
            assert.equal(seen.size, rows.length);
          }
        }
      }
    },
  );
}

scenario("a podium also shows the way into the next contest", PROJECTOR, async ({ server, page }) => {
  server.admin("contest", "open", "First", "--drop-in");
  await (await TcpPlayer.join(server, "ann")).ask("contest");
  server.admin("contest", "stop");
  server.admin("contest", "open", "Second");
  await page.goto(`${server.origin}/board`);
  for (const words of ["Final standing", "Second is open", "Wins"]) await page.getByText(words).first().waitFor();
  await page.locator("#qr").waitFor();
});
