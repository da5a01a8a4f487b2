// A held key or a double tap makes no move that the player did not choose.

import assert from "node:assert/strict";
import { LAPTOP, PHONE, button, idle, logIn, phone, scenario, story, type } from "./scenario.js";

const TO_POTION = ["quest 107", "d", "d", "d", "d", "d", "d", "d", "d", "d", "w", "w", "a"];
/** Each has a kind of stop, the lines that lead up to it, and the keys that then run into it with their moves. */
const STOPS = [
  ["a sign in a lair", ["lair 31"], { ArrowRight: ["move 12"] }],
  ["a draft before a pit", ["lair 2"], { ArrowUp: 1 }],
  ["a fight's start", ["quest 4"], { d: ["east", "east"], ArrowRight: ["east", "east"] }],
  ["a kill", ["quest 4", "d", "d"], { a: ["attack", "attack", "attack"] }],
  ["a potion", TO_POTION, { p: ["potion"] }],
  ["a blow that leaves one to live", ["quest 272", "w", "r", "r", "r"], { r: ["run"] }],
  ["a walk's event", ["quest 2"], { x: ["explore"] }],
];

async function pauseClock(page) {
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);
}

async function leaveGame(page) {
  await page.keyboard.press("Escape");
  await page.clock.runFor(1000);
  await type(page, "lobby");
}

for (const delay of [250, 500, 660]) {
  scenario(
    `a key that starts to repeat after ${delay} ms stops at every stop`,
    LAPTOP,
    async ({ server, page, sent }) => {
      await page.clock.install();
      await logIn(page, server, "ann");
      await pauseClock(page);
      const hold = async (key, repeats) => {
        for (let count = 0; count <= repeats; count++) {
          await page.keyboard.down(key);
          await idle(page);
          await page.clock.runFor(count === 0 ? delay : 35);
        }
        await page.keyboard.up(key);
      };
      for (const [stop, lines, keys] of STOPS) {
        for (const [key, moves] of Object.entries(keys)) {
          await type(page, ...lines);
          const before = sent.length;
          await hold(key, 8);
          assert.deepEqual(
            Array.isArray(moves) ? sent.slice(before) : sent.length - before,
            moves,
            `${key} at ${stop}`,
          );
          await leaveGame(page);
        }
      }
    },
  );
}

async function centreOf(control) {
  const { x, y, width, height } = await control.boundingBox();
  return [x + width / 2, y + height / 2];
}

async function tapTwice(page, spot, gap) {
  await page.touchscreen.tap(...spot);
  await idle(page);
  await page.clock.runFor(gap);
  await page.touchscreen.tap(...spot);
  await idle(page);
}

scenario(
  "a double tap on any control makes no second move of another meaning",
  PHONE,
  async ({ server, page, sent }) => {
    await page.clock.install();
    await logIn(page, server, "ann");
    await pauseClock(page);
    for (const lines of [["lair 5631"], ["lair 210", "7", "18"], ["quest 2"], ["quest 4", "d", "d"], TO_POTION]) {
      for (let index = 0, count = 1; index < count; index++) {
        await type(page, ...lines);
        const controls = page.locator("#pad button:not(.closed), #picture .open");
        count = await controls.count();
        const before = sent.length;
        await tapTwice(page, await centreOf(controls.nth(index)), 150);
        const moves = sent.slice(before);
        assert.ok(new Set(moves).size <= 1, `${moves} after ${lines}`);
        if (moves[0] === "explore") assert.equal(moves.length, 1);
        await leaveGame(page);
      }
    }
    await type(page, "quest 2");
    await tapTwice(page, await centreOf(button(page, "North")), 150);
    assert.deepEqual(sent.slice(-2), ["north", "north"]);
  },
);

for (const [width, height] of [
  [320, 568],
  [568, 320],
  [390, 720],
]) {
  scenario(
    `at ${width}x${height} the latest event is in view, and nothing takes Attack's place`,
    phone(width, height),
    async ({ server, page }) => {
      await logIn(page, server, "ann", "quest 46");
      const attack = await centreOf(button(page, "Attack"));
      let hasAdvisedPotion = false;
      for (const seed of [46, 5]) {
        await type(page, "lobby", `quest ${seed}`);
        // The opening is read from its start, and has no event yet.
        await type(page, "x");
        while (!/won|lost/.test(await page.locator("#title").textContent())) {
          const last = await story(page).locator(".entry").last().locator("> p").last().boundingBox();
          const log = await story(page).boundingBox();
          assert.ok(last.y + last.height <= log.y + log.height + 1);
          hasAdvisedPotion ||= (await page.locator("#pad .potion.next").count()) > 0;
          await type(page, (await button(page, "Attack").isDisabled()) ? "x" : "fight");
        }
        assert.equal(
          await page.evaluate((spot) => document.elementFromPoint(...spot).closest("button")?.textContent, attack),
          undefined,
        );
      }
      assert.ok(hasAdvisedPotion);
      for (const line of ["top", "daily", "abandon", "history", "top daily", "quest", "abandon"]) {
        await type(page, line);
        const cut = await page
          .locator(".table, #pad button, #more button")
          .evaluateAll((all) =>
            all.filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.textContent),
          );
        assert.deepEqual(cut, [], line);
      }
    },
  );
}
