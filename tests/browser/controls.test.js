// No press and no key does what the player did not choose.

import assert from "node:assert/strict";
import {
  LAPTOP,
  PHONE,
  answered,
  assertAccessible,
  button,
  gauge,
  idle,
  logIn,
  phone,
  scenario,
  status,
  story,
  type,
} from "./scenario.js";

/** Taps one spot, whatever is there by then. */
async function tapAt(page, target, times) {
  const { x, y, width, height } = await target.boundingBox();
  for (let tap = 0; tap < times; tap++) await page.touchscreen.tap(x + width / 2, y + height / 2);
}

/** The second tap comes 200 ms after the reply to the first. The page's clock must be installed. */
async function doubleTap(page, name) {
  const { x, y, width, height } = await button(page, name).boundingBox();
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);
  await answered(page, () => page.touchscreen.tap(x + width / 2, y + height / 2));
  await page.clock.runFor(200);
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await idle(page);
  await page.clock.resume();
}

const footer = (page, text) => page.locator("#footer").getByText(text).waitFor();

scenario(
  "one spot keeps its meaning, and a button that cannot be used stays",
  PHONE,
  async ({ server, page, sent }) => {
    await logIn(page, server, "ann", "quest 4", "d", "d");
    assert.equal(await button(page, "North").isDisabled(), true);
    for (let blow = 0; blow < 2; blow++) await answered(page, () => tapAt(page, button(page, "Attack"), 1));
    await type(page, "lobby", "quest 2");
    for (let step = 0; step < 2; step++) await answered(page, () => tapAt(page, button(page, "North"), 1));
    assert.deepEqual(sent.slice(4), ["attack", "attack", "lobby", "quest 2", "north", "north"]);
    await assertAccessible(page);
  },
);

scenario("a double tap never acts on the next screen", PHONE, async ({ server, page, sent }) => {
  await page.clock.install();
  await logIn(page, server, "ann", "quest", "abandon", "lair 210");
  const taps = ["Move 7", "Lobby", "Dragon lair", "Lobby", "Daily run", "Lobby"];
  for (const name of taps) await doubleTap(page, name);
  await type(page, "replay 1");
  await doubleTap(page, "Next turn");
  assert.deepEqual(sent.slice(4), ["move 7", "lobby", "lair", "lobby", "daily", "lobby", "replay 1", "next"]);
});

scenario("a spell needs the wand first, and a dimmed button says why", PHONE, async ({ server, page }) => {
  await logIn(page, server, "ann", "lair 210");
  assert.equal(await page.getByRole("button", { name: /^Cast \d/ }).count(), 0);
  await button(page, "Wand").tap();
  await answered(page, () => button(page, "Cast 10").tap());
  assert.equal(await gauge(page, "Spells").textContent(), "4");
  await type(page, "lobby", "lair 210", "7", "18");
  assert.deepEqual([await button(page, "Cast").isDisabled(), await button(page, "Run").isDisabled()], [true, false]);
  await tapAt(page, button(page, "Cast"), 1);
  await footer(page, "Press Wand first");
  await type(page, "lobby", "lair");
  await tapAt(page, button(page, "Hint"), 1);
  await footer(page, "Hints are for practice lairs only.");
});

scenario("taps on a stalled link show a wait, and never become steps", PHONE, async ({ server, relay, page }) => {
  await logIn(page, relay, "ann", "quest 4", "d", "d");
  relay.stall();
  // All at once, before the page knows of the stall.
  await button(page, "Attack").evaluate((attack) =>
    [1, 2, 3, 4, 5, 6].forEach(() => attack.dispatchEvent(new MouseEvent("click", { detail: 1 }))),
  );
  await status(page, "Waiting for the server");
  assert.equal(await button(page, "Attack").isDisabled(), true);
  relay.restore();
  await idle(page);
  assert.equal(await page.locator("#footer").textContent(), "");
  assert.doesNotMatch(await story(page).textContent(), /not done/);
  await status(page, "ann");
  assert.match(await page.locator("#picture").getAttribute("aria-label"), /^Hero is 2 east of/);
  assert.equal(server.admin("kick", "ann"), 0);
});

scenario("a double tap on a potion, or on a blow that slays, is one action", PHONE, async ({ server, page, sent }) => {
  await page.clock.install();
  await logIn(page, server, "ann", "quest 107", ..."dddddddddwwa");
  await doubleTap(page, "Potion");
  assert.deepEqual([sent.slice(-2), await gauge(page, "Potions").textContent()], [["a", "potion"], "1"]);
  await type(page, "lobby", "quest 4", ..."ddaa");
  await doubleTap(page, "Attack");
  assert.deepEqual(sent.slice(-2), ["a", "attack"]);
});

scenario("a tap on a sign in the wizard's room is no move", phone(375, 553), async ({ server, page, sent }) => {
  await logIn(page, server, "ann", "lair 19");
  await tapAt(page, page.locator("#picture .here [href='#draft']"), 1);
  await type(page, "look");
  assert.deepEqual(sent.slice(2), ["look"]);
});

scenario("a click neither opens nor closes the line, which looks as it is", LAPTOP, async ({ server, page, sent }) => {
  const look = () => page.locator("#entry").getAttribute("class");
  await logIn(page, server, "ann", "quest 2");
  await answered(page, () => button(page, "Describe").click());
  assert.equal(await look(), "closed");
  await answered(page, () => page.locator("#scene").dispatchEvent("keydown", { key: "ц", code: "KeyW" }));
  await page.keyboard.type("\nsay w");
  await answered(page, () => button(page, "Describe").click());
  await story(page).click();
  assert.equal(await look(), "open");
  await answered(page, () => page.keyboard.type("as it?\n"));
  assert.deepEqual([sent.slice(2), await look()], [["describe", "north", "describe", "say was it?"], "closed"]);
});
