// Both games can be played by taps alone on a small phone, with all that matters in view.

import assert from "node:assert/strict";
import { PHONE, answered, button, gauge, idle, logIn, phone, scenario, shown, story, tap, type } from "./scenario.js";
import { TcpPlayer } from "./support.js";

const title = (page) => page.locator("#title").textContent();

/** Lists the buttons and fields that are in view and under 44 px. */
const smallTargets = (page) =>
  page.locator("button:visible, a:visible, input:visible").evaluateAll((all) => {
    const isSmall = ({ width, height }) => Math.min(width, height) < 43.9;
    return all.filter((part) => isSmall(part.getBoundingClientRect())).map((part) => part.outerHTML);
  });

async function assertInView(page, words) {
  const [text, log] = [await story(page).getByText(words).last().boundingBox(), await story(page).boundingBox()];
  assert.ok(text.y >= log.y && text.y + text.height <= log.y + log.height, `${words} is cut off`);
}

/** Taps as a player would who reads each screen first. The page's clock must be installed. */
async function tapCalmly(page, target) {
  await page.clock.fastForward(450);
  await tap(page, target);
}

for (const [width, height] of [
  [320, 454],
  [375, 553],
  [390, 720],
]) {
  scenario(
    `at ${width}x${height} both games are played by taps alone`,
    phone(width, height),
    async ({ server, page }) => {
      await page.clock.install();
      await logIn(page, server, "ann");
      assert.deepEqual(await smallTargets(page), []);
      await type(page, "quest 2");
      assert.deepEqual(await smallTargets(page), []);
      let farmers = 0;
      while (!/won|lost/.test(await title(page))) {
        await tapCalmly(page, page.locator("#pad .explore:not(.closed), #pad .attack:not(.closed)"));
        if (
          /^› Explore[^]*farmer (peers|crawls)[^]*come back/.test(
            await story(page).locator(".entry").last().textContent(),
          )
        ) {
          await assertInView(page, /come back for the/);
          farmers++;
        }
      }
      assert.ok(farmers > 0);
      assert.deepEqual(await smallTargets(page), []);
      await type(page, "lair 210");
      for (const name of ["Move 7", "Move 18"]) await tapCalmly(page, button(page, name));
      await assertInView(page, /Running has a 0% risk/);
      assert.deepEqual(await smallTargets(page), []);
      while (!/won|lost/.test(await title(page))) {
        await tapCalmly(page, button(page, "Hint"));
        const advised = page.locator("#pad button.next");
        if (/^Cast/.test(await advised.textContent())) await button(page, "Wand").tap();
        await tapCalmly(page, advised);
      }
      await assertInView(page, /You (won|lost) the lair/);
    },
  );
}

scenario(
  "a tap on a square or on a far room walks there, and the way is drawn",
  PHONE,
  async ({ server, page, sent }) => {
    await logIn(page, server, "ann", "quest 2");
    const { x, y, width } = await page.locator("#picture").boundingBox();
    await answered(page, () => page.touchscreen.tap(x + 0.06 * width, y + 0.75 * width));
    assert.equal(await page.locator("#picture .trail").getAttribute("points"), "5 95 5 85 5 75");
    await type(page, "lobby", "lair 439", "1", "6", "1");
    await tap(page, page.locator("#picture g", { hasText: /^12$/ }).locator(".target"));
    await shown(page, "You walk to room 6, then 17.");
    assert.deepEqual(
      [sent[2], sent.at(-1), await page.locator("#picture .way").count()],
      ["travel 0 2", "travel 12", 2],
    );
  },
);

scenario(
  "a tap past a replay's end starts nothing, and a watched game ends in a Replay button",
  PHONE,
  async ({ server, page }) => {
    await page.clock.install();
    await logIn(page, server, "ann");
    const bob = await TcpPlayer.join(server, "bob");
    await type(page, "watch bob");
    for (const line of ["quest", "abandon"]) await answered(page, () => bob.ask(line));
    await tapCalmly(page, button(page, "Replay"));
    const { x, y } = await button(page, "Next turn").boundingBox();
    await tapCalmly(page, button(page, "Next turn"));
    await page.clock.fastForward(450);
    await page.touchscreen.tap(x + 20, y + 20);
    await page.locator("#footer").getByText("The replay has ended").waitFor();
    assert.equal(await title(page), "bob: Ranked quest: lost");
  },
);

scenario("a double tap on a run that fails is one run", PHONE, async ({ server, page }) => {
  await page.clock.install();
  await logIn(page, server, "ann", "quest 272", "w");
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 1000);
  await tap(page, button(page, "Run"));
  await button(page, "Run").tap();
  await idle(page);
  assert.equal(await gauge(page, "Turn").textContent(), "2");
});

scenario("help and who leave the front door in place", PHONE, async ({ server, page }) => {
  await logIn(page, server, "ann");
  for (const name of ["Who", "Help"]) await tap(page, button(page, name));
  await shown(page, "The gold button is always a good next step");
  assert.equal(await page.locator("body.door").count(), 1);
});
