// The host's page with empty, wrong and out-of-date input, and under double clicks.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { SMALL_LAPTOP, click, inDialog, said } from "./host_support.js";
import { button, field, scenario } from "./scenario.js";
import { TcpPlayer } from "./support.js";

const JARGON = /--[a-z]|`|yore (admin|export)|invalid|expected|deserializ|argument|usage|undefined|null|NaN|\[object/i;

/** Does something that must be refused, by the browser's own check of a field or by the server, and checks the words. */
async function refused(page, act, pattern) {
  await page.evaluate(() => {
    for (const shown of document.querySelectorAll("#said, dialog .refusal")) shown.textContent = "";
    window.complaint = "";
    addEventListener("invalid", ({ target }) => (window.complaint = target.validationMessage), { capture: true });
  });
  await act();
  const words = await page.waitForFunction(
    () =>
      window.complaint ||
      document.querySelector("dialog[open] .refusal")?.textContent ||
      document.querySelector("#said.refused")?.textContent,
  );
  assert.match(await words.jsonValue(), pattern);
  assert.doesNotMatch(await words.jsonValue(), JARGON);
}

const submit = (input, value) => async () => {
  await input.fill(value);
  await input.press("Enter");
};

/** From now on the page shows what it has, as if another tab had been quicker. */
const freeze = (page) => page.route("**/overview", () => {});

async function manage(page, name, action) {
  await page.keyboard.press("Escape");
  await submit(field(page, "Type any player's name"), name)();
  await click(inDialog(page, action));
}

scenario("every form names what is wrong with empty or wrong input", SMALL_LAPTOP, async ({ server, page }) => {
  await (await TcpPlayer.join(server, "Max-Thomas", "json")).loseLair();
  await TcpPlayer.join(server, "ann");
  await page.goto(server.hostLink());
  const cases = [
    [
      "Join code",
      [
        ["", /fill/],
        [" ", /join code is/],
        ["two words", /join code is/],
        ["help", /reserved/],
      ],
    ],
    [
      "Announcement",
      [
        ["", /fill/],
        [" ", /nothing to announce/],
        ["x".repeat(20_000), /too long/],
        ["x".repeat(300_000), /too long/],
      ],
    ],
    [
      "Type any player's name",
      [
        ["", /fill/],
        [" ", /name first/],
      ],
    ],
  ];
  for (const [label, inputs] of cases) {
    for (const [value, pattern] of inputs) await refused(page, submit(field(page, label), value), pattern);
  }
  for (const [name, action, pattern] of [
    ["--all", "Kick", /not a name/],
    ["7up", "Mute", /not a name/],
    ["7up", "Ban", /neither a name/],
    ["nobody", "Kick", /not online/],
    ["nobody", "Forget", /No player matches/],
    ["nobody", "Reset password", /Nobody has the name/],
  ]) {
    await refused(page, () => manage(page, name, action), pattern);
  }
  await manage(page, "Max Thomas", "Rename");
  for (const [value, pattern] of [
    ["", /fill/],
    [" ", /not a name/],
    ["a b", /one word/],
    ["host", /reserved/],
    ["ann", /taken/],
  ]) {
    await refused(page, submit(page.getByRole("dialog").locator("input"), value), pattern);
  }
  await refused(page, () => manage(page, "ann", "Move to a class"), /no class yet/);
  await page.keyboard.press("Escape");

  await click(button(page, "Open a contest"));
  const input = (name) => page.locator(`#opening [name=${name}]`);
  await refused(page, submit(input("title"), ""), /fill/);
  await refused(page, submit(input("title"), " "), /1 to 40/);
  await input("title").fill("Friday");
  await input("quests").fill("0");
  for (const [value, pattern] of [
    ["", /fill/],
    ["-1", /greater/],
    ["1.5", /valid value/],
    ["99999", /less/],
    ["0", /lairs and quests must add up/],
  ]) {
    await refused(page, submit(input("lairs"), value), pattern);
  }
  await input("lairs").fill("2");
  await input("unit").selectOption("days");
  for (const [value, pattern] of [
    ["", /fill/],
    ["0", /greater/],
    ["9999", /90 days/],
  ])
    await refused(page, submit(input("time"), value), pattern);
  await input("unit").selectOption("minutes");
  await submit(input("time"), "20")();
  await said(page, "2 lairs in 20 minutes");
  await refused(page, () => click(button(page, "Start the contest")), /Nobody has entered/);

  server.admin("contest", "admit", "ann");
  await click(button(page, "Start the contest"), button(page, "Admit a latecomer"));
  assert.deepEqual(await page.locator("datalist option").allTextContents(), ["Max-Thomas"]);
  const latecomer = page.getByRole("dialog").locator("input");
  for (const [value, pattern] of [
    ["", /fill/],
    ["7up", /not a name/],
    ["host", /reserved/],
    ["No Body", /Nobody has/],
  ]) {
    await refused(page, submit(latecomer, value), pattern);
  }
  await submit(latecomer, "Max")();
  await page.getByText("Did you mean Max-Thomas?").waitFor();
  await click(inDialog(page, "Go back"));
  assert.doesNotMatch(server.ask("contest", "show"), /Max/);

  await click(button(page, "Classes"));
  await refused(page, () => click(button(page, "See the names")), /fill/);
  await field(page, "Name of the class").fill(" ");
  await refused(page, () => click(button(page, "See the names")), /Paste/);
  await page.locator("textarea").fill("Max Thomas\n7up");
  await refused(page, () => click(button(page, "See the names")), /1 to 40/);
  await field(page, "Name of the class").fill("7B");
  await click(button(page, "See the names"));
  await refused(page, () => click(inDialog(page, "Add them")), /Rows left: 2/);
  assert.doesNotMatch(await page.getByRole("dialog").textContent(), JARGON);
});

scenario("every control says so when what it showed has gone", SMALL_LAPTOP, async ({ server, page }) => {
  const ann = await TcpPlayer.join(server, "ann");
  for (const words of [
    "group move 7B ann",
    "ban bob",
    "contest open Old --drop-in",
    "contest stop",
    "contest open New --drop-in",
  ]) {
    server.admin(...words.split(" "));
  }
  await ann.ask("contest");
  await page.goto(server.hostLink());
  await page.locator("#standing").getByText("ann").waitFor();
  await freeze(page);
  server.admin("contest", "stop");
  for (const label of ["Add 5 minutes", "End it now"])
    await refused(page, () => click(button(page, label)), /New is over already/);
  await click(button(page, "Admit a latecomer"));
  await refused(page, submit(page.getByRole("dialog").locator("input"), "ann"), /New is over already/);
  for (const words of [
    "contest cancel New --yes",
    "contest cancel Old --yes",
    "contest open Next",
    "unban bob",
    "forget ann --yes",
  ]) {
    server.admin(...words.split(" "));
  }
  await refused(page, () => manage(page, "ann", "Remove from the contest"), /has been cancelled/);
  await refused(page, () => manage(page, "ann", "Allow another device"), /has been cancelled/);
  await page.keyboard.press("Escape");
  await refused(page, () => click(button(page, "Cancel the contest")), /has been cancelled/);
  await refused(page, () => click(button(page, "Lift")), /no such ban/);
  await click(button(page, "Classes"));
  for (const control of await page.locator("#groups button").all())
    await refused(page, () => click(control), /no (such )?group/i);
  await click(button(page, "Records"));
  for (const control of await page.locator("#past button").all())
    await refused(page, () => click(control), /No contest is called|cancelled/);
  assert.match(server.ask("contest", "list"), /^Next: open/);
});

scenario("a double click on any control does one thing", SMALL_LAPTOP, async ({ server, page }) => {
  await (await TcpPlayer.join(server, "ann", "json")).loseLair();
  for (const words of [
    "group move 7B ann",
    "ban bob",
    "ban cy",
    "join-code tulip",
    "contest open Old --drop-in",
    "contest stop",
    "contest open New --drop-in",
    "contest admit ann",
  ]) {
    server.admin(...words.split(" "));
  }
  await page.goto(server.hostLink());
  await page.evaluate(() => addEventListener("click", ({ isTrusted }) => (window.clicks += isTrusted ? 1 : 0)));
  /** The first click has had time to redraw the page before the second comes. */
  async function doubleClick(control) {
    await sleep(420);
    const { x, y, width, height } = await control.boundingBox();
    await page.evaluate(() => (window.clicks = 0));
    await page.mouse.move(x + width / 2, y + height / 2);
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await sleep(150);
    }
    assert.equal(await page.evaluate(() => window.clicks), 1);
  }
  for (const part of ["Classes", "Records", "Now"]) {
    await click(button(page, part));
    const controls = page.locator("main button:visible");
    // From the last to the first, since some go when they are pressed.
    for (let index = (await controls.count()) - 1; index >= 0; index--) {
      await doubleClick(controls.nth(index));
      await page.keyboard.press("Escape");
    }
  }
  assert.match(server.ask("status"), /Chat +off/);
  assert.match(server.ask("contest", "list"), /in 25 minutes/);
  await click(button(page, "Classes"), button(page, "Members"));
  await doubleClick(inDialog(page, "ann"));
  assert.match(server.ask("bans"), /Nobody is banned or muted/);
  await doubleClick(inDialog(page, "Forget"));
  assert.match(server.ask("players"), /ann/);
});

scenario("the page works where storage is blocked", SMALL_LAPTOP, async ({ server, page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "sessionStorage", {
      get() {
        throw new DOMException("Access is denied for this document.", "SecurityError");
      },
    });
  });
  await page.goto(server.hostLink());
  await click(button(page, "Switch chat off"));
  await said(page, "Chat is off");
});
