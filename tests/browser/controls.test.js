// No press and no key does what the player did not choose.

import assert from "node:assert/strict";
import { LAPTOP, PHONE, answered, assertAccessible, button, gauge, logIn, scenario, settled, shown, status, type } from "./scenario.js";

/** Taps one spot, whatever is there by then. */
async function tapAt(page, target, times) {
  await settled(page);
  const { x, y, width, height } = await target.boundingBox();
  for (let tap = 0; tap < times; tap++) await page.touchscreen.tap(x + width / 2, y + height / 2);
}

/** The second tap comes once the reply to the first is on the page, as it does on a LAN. */
async function doubleTap(page, name) {
  await settled(page);
  const { x, y, width, height } = await button(page, name).boundingBox();
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);
  await answered(page, () => page.touchscreen.tap(x + width / 2, y + height / 2));
  await page.clock.runFor(200);
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await page.clock.resume();
}

scenario("one spot keeps its meaning, and a button that cannot be used stays", PHONE, async ({ server, page, sent }) => {
  await logIn(page, server, "ann", "quest 4", "d", "d");
  assert.equal(await button(page, "North").isDisabled(), true);
  for (let blow = 0; blow < 2; blow++) await answered(page, () => tapAt(page, button(page, "Attack"), 1));
  await type(page, "lobby", "quest 2");
  for (let step = 0; step < 2; step++) await answered(page, () => tapAt(page, button(page, "North"), 1));
  assert.deepEqual(sent.slice(4), ["attack", "attack", "lobby", "quest 2", "north", "north"]);
  await assertAccessible(page);
});

scenario("a double tap never acts on the next screen", PHONE, async ({ server, page, sent }) => {
  await page.clock.install();
  await logIn(page, server, "ann", "quest", "abandon", "lair 210");
  const taps = ["Move 7", "Lobby", "Dragon lair", "Lobby", "Daily run", "Lobby"];
  for (const name of taps) await doubleTap(page, name);
  await type(page, "replay 1");
  await doubleTap(page, "Next turn");
  assert.deepEqual(sent.slice(4), ["move 7", "lobby", "lair", "lobby", "daily", "lobby", "replay 1", "next"]);
});

scenario("a spell needs the wand first", PHONE, async ({ server, page }) => {
  await logIn(page, server, "ann", "lair 210");
  assert.equal(await page.getByRole("button", { name: /^Cast \d/ }).count(), 0);
  await button(page, "Wand").tap();
  await answered(page, () => button(page, "Cast 10").tap());
  assert.equal(await gauge(page, "Spells").textContent(), "4");
  await type(page, "lobby", "lair 210", "7", "18");
  await settled(page);
  assert.deepEqual([await button(page, "Cast").isDisabled(), await button(page, "Run").isDisabled()], [true, false]);
});

scenario("taps on a stalled link show a wait, and never become steps", PHONE, async ({ server, relay, page }) => {
  await logIn(page, relay, "ann", "quest 4", "d", "d");
  await settled(page);
  relay.stall();
  // All at once, before the page knows of the stall.
  await button(page, "Attack").evaluate((attack) => [1, 2, 3, 4, 5, 6].forEach(() => attack.click()));
  await status(page, "Waiting for the server");
  assert.equal(await button(page, "Attack").isDisabled(), true);
  relay.restore();
  await shown(page, "pressed on an earlier screen");
  await status(page, "ann");
  assert.match(await page.locator("#picture").getAttribute("aria-label"), /^Hero is 2 east of/);
  assert.equal(server.admin("kick", "ann"), 0);
});

scenario("after a click, a typed word goes to the line and a key takes a step", LAPTOP, async ({ server, page, sent }) => {
  await logIn(page, server, "ann", "quest 2");
  for (const typed of ["help\n", "\nsay hi\n", "say was it?\n", "who\n"]) {
    await answered(page, () => button(page, "Describe").click());
    await answered(page, () => page.keyboard.type(typed, { delay: 20 }));
  }
  await answered(page, () => button(page, "Describe").click());
  await answered(page, () => page.keyboard.press("w"));
  await answered(page, () => page.keyboard.press("ArrowDown"));
  await answered(page, () => page.locator("#scene").dispatchEvent("keydown", { key: "ц", code: "KeyW" }));
  await type(page, "lobby", "lair 210", "7");
  await answered(page, () => button(page, "Move 18").click());
  await answered(page, () => page.keyboard.type("help\n", { delay: 20 }));
  const lines = sent.slice(2).filter((line) => line !== "describe");
  assert.deepEqual(lines, ["help", "say hi", "say was it?", "who", "north", "south", "north", "lobby", "lair 210", "7", "move 18", "help"]);
});
