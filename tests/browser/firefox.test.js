// The main flows in a second engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Server, launchFirefox } from "./support.js";

test(
  "in Firefox: the code, a password, practice, a hint, keys, a fall, its review and a reload",
  { timeout: 120_000 },
  async (t) => {
    const [server, browser] = [await new Server().start(), await launchFirefox()];
    t.after(() => browser.close().then(() => server.remove()));
    const page = await browser.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    const see = (text) => page.waitForFunction((words) => document.body.textContent.includes(words), {}, text);
    const answer = (form, text) =>
      page.waitForSelector(`#${form} .field:focus:not([readonly])`).then(() => page.keyboard.type(`${text}\n`));
    const click = (name) => page.locator(`::-p-xpath(//button[text()="${name}"])`).click();

    server.admin("join-code", "tulip");
    await page.goto(server.origin);
    await answer("code", "tulip");
    await answer("name", "ann");
    await click("Register");
    await answer("password", "hunter2");
    await see("same password again");
    await answer("password", "hunter2");
    await see("Your password is set");
    await click("Practice");
    await click("Hint");
    await see("has no pit");
    await page.keyboard.type("lobby\n");
    await see("Your practice game is over");
    await page.keyboard.type("quest 4\n");
    await see("Practice quest 4");
    await page.keyboard.type("ddaaaaa");
    await see("Hero slays the monster!");
    await page.keyboard.type("\nlobby\n");
    await see("Learn the lair");
    await page.keyboard.type("lair 210\n");
    await see("Practice lair 210");
    await page.keyboard.type("10\n");
    await click("Review");
    await see("Review of a lair lost");
    await page.reload();
    await see("Review of a lair lost");
    await click("Log out");
    await see("Connect again");
    assert.deepEqual(errors, []);
  },
);
