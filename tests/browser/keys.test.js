// The page's half of tests/keys.json. The full screen's half is src/connection/key_tests.rs.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { LAPTOP, answered, button, idle, logIn, scenario, type } from "./scenario.js";
import { TcpPlayer } from "./support.js";

const CASES = JSON.parse(readFileSync(new URL("../keys.json", import.meta.url)));
const GAPS_MS = [30, 100, 200, 300, 390, 500];

/** `press` presses the keys. Returns the moves that a watcher saw. */
async function play(page, watcher, { typed }, press) {
  await type(page, ...typed);
  await watcher.ask("watch ann");
  await press();
  await idle(page);
  await page.keyboard.press("Escape");
  await type(page, "lobby", "lair 1", "lobby");
  const seen = await watcher.until(/practice lair\][^]*gone back to the lobby[^]*> $/);
  await watcher.ask("lobby");
  return [...seen.matchAll(/\[ann, turn \d+: (.*)\]/g)].map(([, move]) => move);
}

for (const gap of GAPS_MS) {
  scenario(`keys ${gap} ms apart make the same moves as in the full screen`, LAPTOP, async ({ server, page }) => {
    await page.clock.install();
    await logIn(page, server, "ann");
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);
    const watcher = await TcpPlayer.join(server, "bob");
    for (const keys of CASES) {
      const moves = await play(page, watcher, keys, async () => {
        for (const key of keys.keys)
          await page.keyboard
            .press(key)
            .then(() => idle(page))
            .then(() => page.clock.runFor(gap));
      });
      assert.deepEqual(moves, gap > 400 ? (keys.slow_moves ?? keys.moves) : keys.moves, keys.name);
    }
  });
}

scenario("keys that a slow link holds up act as if typed", LAPTOP, async ({ server, relay, page }) => {
  await logIn(page, relay, "ann");
  const watcher = await TcpPlayer.join(server, "bob");
  for (const keys of CASES) {
    const moves = await play(page, watcher, keys, async () => {
      relay.stall();
      for (const key of keys.keys) await page.keyboard.press(key);
      relay.restore();
    });
    assert.deepEqual(moves, keys.moves, keys.name);
  }
});

scenario("an arrow at the dragon does not leave the line open after him", LAPTOP, async ({ server, page }) => {
  // In this dungeon he follows the first run, and not the second.
  await logIn(page, server, "ann", "lair 210", "7", "18", "run");
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.locator("#line").inputValue(), "run");
  await answered(page, () => button(page, "Run").click());
  assert.equal(await page.locator("#entry").getAttribute("class"), "closed");
});
