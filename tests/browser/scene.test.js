// The scene and its buttons stay in view and in place, and all can use them.

import assert from "node:assert/strict";
import {
  LAPTOP,
  PHONE,
  answered,
  assertAccessible,
  button,
  gauge,
  logIn,
  phone,
  scenario,
  shown,
  story,
  tap,
  type,
} from "./scenario.js";
import { TcpPlayer } from "./support.js";

const SIZES = [phone(375, 553), phone(390, 720), phone(667, 331), LAPTOP];

/** Where the picture and each button are, and all that is not whole in view. */
const layout = (page) =>
  page.evaluate(() => {
    const isInView = (part) => {
      const { left, top, right, bottom, width, height } = part.getBoundingClientRect();
      const atCentre = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
      const isWhole = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && width > 0 && height > 0;
      return isWhole && part.contains(atCentre) && (part.tagName === "svg" || part.scrollWidth <= part.clientWidth);
    };
    // After a game, a short screen leaves some of the lobby's buttons out.
    const isLeftOut = (part) => part.matches("#pad.menu + #more button") && !part.offsetParent;
    const all = (selector) => [...document.querySelectorAll(selector)].filter((part) => !isLeftOut(part));
    return {
      places: all("#picture, #pad button, #more button").map((part) => JSON.stringify(part.getBoundingClientRect())),
      hidden: all("#picture, #gauges > div, #pad button, #more button, #story")
        .filter((part) => !isInView(part))
        .map((part) => part.outerHTML),
    };
  });

const isOver = async (page) => /won|lost/.test(await page.locator("#title").textContent());

/** A quest that walks the rows in turn and always attacks. */
async function nextInQuest(page) {
  if (await page.locator("#pad .attack:not(.closed)").count()) return "attack";
  const place = await page.locator("#picture").getAttribute("aria-label");
  const [north, east] = ["north", "east"].map((way) => Number(place.split(".")[0].match(`(\\d) ${way}`)?.[1] ?? 0));
  if (east === (north % 2 ? 0 : 9)) return north === 9 ? "abandon" : "north";
  return north % 2 ? "west" : "east";
}

const hinted = async (page) =>
  (await story(page).locator(".entry").last().textContent()).match(/(?:starts with room|best choice:) ([^.]+)/)[1];
const nextInLair = (page) => type(page, "hint").then(() => hinted(page));

for (const device of SIZES) {
  const { width, height } = device.viewport;
  scenario(
    `at ${width}x${height} the scene and the buttons hold still through both games`,
    device,
    async ({ server, page }) => {
      await logIn(page, server, "ann");
      const bob = await TcpPlayer.join(server, "bob");
      for (const [start, next, least] of [
        ["quest 2", nextInQuest, 30],
        ["lair 210", nextInLair, 4],
      ]) {
        await type(page, start);
        const { places } = await layout(page);
        let turns = 0;
        for (; !(await isOver(page)); turns++) {
          if (turns < 4) await answered(page, () => bob.ask(`say ${"a long line of chat ".repeat(5)}`));
          assert.deepEqual(await layout(page), { places, hidden: [] });
          await type(page, await next(page));
        }
        assert.ok(turns >= least, `${turns} turns`);
        assert.deepEqual((await layout(page)).hidden, []);
      }
    },
  );
}

scenario(
  "a phone finishes a lair by tapping rooms, and sees where everything was and its way",
  PHONE,
  async ({ server, page }) => {
    await logIn(page, server, "ann");
    await type(page, "lair 210");
    assert.equal(await page.locator("#picture text").count(), 4);
    for (const room of ["7", "18"])
      await tap(page, page.locator("#picture .open", { hasText: new RegExp(`^${room}$`) }).locator(".target"));
    for (const name of ["Wand", "Cast"]) await button(page, name).tap();
    await shown(page, "You lost the lair");
    const count = (selector) => page.locator(`#picture ${selector}`).count();
    assert.deepEqual(
      [await count("text"), await count("[href='#pit']"), await count("[href='#gold']"), await count(".way")],
      [20, 2, 1, 0],
    );
    await tap(page, button(page, "Review"));
    assert.ok((await count(".way")) > 0);
  },
);

scenario(
  "a long reply opens at its start, and offers nothing that is only for terminals",
  phone(375, 553),
  async ({ server, page }) => {
    await logIn(page, server, "ann");
    for (const [line, first] of [
      ["help commands", /^Here:/],
      ["quest 4", "Hero wakes in a ditch"],
    ]) {
      await type(page, line);
      const [start, log] = [await story(page).getByText(first).boundingBox(), await story(page).boundingBox()];
      assert.ok(start.y >= log.y && start.y < log.y + log.height, line);
    }
    await type(page, "lobby", "register");
    assert.doesNotMatch(await story(page).innerText(), /color|json|telnet/i);
  },
);

scenario("chat stands apart, as text, and a tell is marked until it is read", PHONE, async ({ server, page }) => {
  const markup = "<img src=x onerror=console.error(1)>";
  await logIn(page, server, "ann");
  const bob = await TcpPlayer.join(server, "bob");
  await answered(page, () => bob.ask("tell ann psst"));
  await answered(page, () => bob.ask(`say ${markup}`));
  await type(page, "quest 4", "d");
  assert.deepEqual([await page.locator("#unread").textContent(), await page.title()], ["1 tell", "(1) Yore"]);
  assert.doesNotMatch(await story(page).textContent(), /psst|img/);
  await page.getByRole("button", { name: "Chat" }).tap();
  assert.deepEqual(await page.locator("#chat p").allTextContents(), ["bob tells you: psst", `bob says: ${markup}`]);
  assert.equal(await page.title(), "Yore");
  await type(page, "say Hi, 你好");
  await bob.until(/ann says: Hi, 你好/);
});

scenario("buttons lead to register, the daily board, watching and replays", PHONE, async ({ server, page }) => {
  await logIn(page, server, "ann", "quest", "w", "abandon");
  const bob = await TcpPlayer.join(server, "bob");
  await bob.ask("lair 210");
  const tapAll = async (...names) => {
    for (const name of names) await tap(page, button(page, name));
  };
  await tapAll("Register");
  await answered(page, () => button(page, "Back").press("Enter"));
  await tapAll("Daily board");
  await shown(page, "The daily board");
  await tapAll("Who", "watch bob");
  await answered(page, () => bob.ask("7"));
  assert.deepEqual(
    [await page.locator("#title").textContent(), await gauge(page, "Room").textContent()],
    ["bob: Practice lair 210", "7"],
  );
  await tapAll("Lobby", "History", "replay 1", "Next turn");
  assert.equal(await gauge(page, "Turn").textContent(), "1");
});

scenario(
  "a keyboard alone plays both games, and a screen reader gets each turn once",
  LAPTOP,
  async ({ server, page }) => {
    const write = (line) => answered(page, () => page.keyboard.type(`${line}\n`));
    await page.goto(server.origin);
    await shown(page, "What is your name?");
    await assertAccessible(page);
    for (const line of ["ann", "who", "lair 210", "7"]) await write(line);
    await assertAccessible(page);
    while (!(await isOver(page))) await write(await write("hint").then(() => hinted(page)));
    await write("quest 4");
    await page.keyboard.press("Escape");
    await answered(page, () => page.keyboard.press("ArrowUp"));
    const spoken = await story(page).ariaSnapshot();
    assert.equal(spoken.split("Hero is 1 north of the south-west corner").length, 2);
    assert.equal(await page.locator("#scene :is([aria-live], [role=log], [role=status])").count(), 0);
    await assertAccessible(page);
    for (const key of ["ArrowDown", "d", "ArrowRight", "a", "a", "a"])
      await answered(page, () => page.keyboard.press(key));
    assert.equal(await gauge(page, "Slain").textContent(), "1/6");
    await write("\nabandon");
    await assertAccessible(page);
  },
);

scenario(
  "the page fits what a keyboard leaves where the browser lays that over it",
  PHONE,
  async ({ server, page }) => {
    await logIn(page, server, "ann", "quest 4");
    await page.locator("#line").tap();
    await page.evaluate(() => {
      Object.defineProperty(visualViewport, "height", { value: 380 });
      visualViewport.dispatchEvent(new Event("resize"));
    });
    const [line, log] = [await page.locator("#line").boundingBox(), await story(page).boundingBox()];
    assert.ok(line.y + line.height <= 380 && log.height > 200);
  },
);
