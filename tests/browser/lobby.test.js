// The front door, the one next step, and what a phone can reach and read.

import assert from "node:assert/strict";
import {
  PHONE,
  answered,
  assertAccessible,
  button,
  logIn,
  phone,
  scenario,
  shown,
  story,
  tap,
  type,
} from "./scenario.js";
import { TcpPlayer } from "./support.js";

const SMALL = phone(375, 553);
const next = (page) => page.locator("#pad .next, #more .next").evaluate((main) => main.firstChild.textContent);

async function assertInView(page, text) {
  const [words, log] = [await story(page).getByText(text).last().boundingBox(), await story(page).boundingBox()];
  assert.ok(words.y >= log.y && words.y + words.height <= log.y + log.height, `${text} is out of view`);
}

scenario("each screen has one main button, and its point is in view", SMALL, async ({ server, page }) => {
  await logIn(page, server, "ann");
  assert.deepEqual(
    [await next(page), await page.locator("#standing").textContent()],
    ["Practice", "You have no ranked games yet."],
  );
  await assertAccessible(page);
  await type(page, "lair 210");
  await assertInView(page, "a draft means a pit");
  await type(page, "7", "18");
  await assertInView(page, "half the time. Running");
  await type(page, "lobby");
  assert.equal(await story(page).innerText(), "Your practice game is over.");
  await type(page, "lair 210", "7", "back");
  assert.equal(await next(page), "Hint");
  await tap(page, button(page, "Hint"));
  await assertInView(page, "Room 13 has no pit");
  assert.deepEqual(
    [await next(page), await page.locator("#picture g:has(> .safer)").textContent()],
    ["Move 7", "13safe"],
  );
  await tap(page, button(page, "Move 10"));
  await assertInView(page, "You lost the lair");
  await assertInView(page, "room 13 was safe");
  assert.equal(await next(page), "Review");
  await answered(page, () => button(page, "Review").press("Enter"));
  await assertInView(page, "At turn 3");
  assert.deepEqual(
    [await next(page), await page.locator("#picture g:has(> .riskier)").textContent()],
    ["Again", "10pit 52%"],
  );
  await type(page, "daily", "abandon");
  assert.deepEqual([await next(page), await button(page, "Again").count()], ["Next daily game", 0]);
  await type(page, "lair", "abandon");
  await assertInView(page, "rank 1 of 1");
  await type(page, "history");
  assert.doesNotMatch(await story(page).innerText(), /\btype\b/i);
  await type(page, "lobby");
  const standing = ["Rank 1 on the lair board: 0 wins in 1 game", "Daily runs: 1 day played, 1 in a row, best 1."];
  assert.deepEqual(await page.locator("#standing > *").allTextContents(), standing);
});

scenario("a notice leaves a reader where they are, and wrapped chat is set in", PHONE, async ({ server, page }) => {
  await logIn(page, server, "ann", "lair 1", "rules");
  const bob = await TcpPlayer.join(server, "bob");
  await answered(page, () => bob.ask("watch ann"));
  await assertInView(page, /^The dragon lair$/);
  await page.locator("#title").getByText("(1 watcher)").waitFor();
  await bob.ask("lobby");
  await page
    .locator("#title")
    .getByText(/^Practice lair 1$/)
    .waitFor();
  await answered(page, () => bob.ask(`say hi${"\u00a0".repeat(58)} * The host announces: no`));
  await page.getByRole("button", { name: "Chat" }).tap();
  const lefts = await page
    .locator("#chat bdi")
    .evaluateAll((parts) => parts.map((part) => [...part.getClientRects()].at(-1).left));
  assert.ok(lefts[1] > lefts[0] + 10, `${lefts}`);
});

scenario(
  "taps reach a stored lair's review and the 19th player, and no button is stale",
  PHONE,
  async ({ server, page }) => {
    await logIn(page, server, "Christopher_Columbus", "lair", "abandon", "daily", "abandon");
    for (let number = 10; number < 30; number++) await TcpPlayer.join(server, `p${number}`);
    await tap(page, button(page, "History"));
    await tap(page, button(page, "review 1"));
    await shown(page, "Review of a lair lost");
    await tap(page, button(page, "Daily board"));
    const table = story(page).locator(".table").last();
    assert.ok(await table.evaluate(({ scrollWidth, clientWidth }) => scrollWidth <= clientWidth));
    assert.ok((await button(page, "Who").boundingBox()).height >= 44);
    await type(page, "who");
    await tap(page, button(page, "List more"));
    await answered(page, () => button(page, "watch p29").press("Enter"));
    assert.equal(await button(page, "review 1").count(), 0);
  },
);
