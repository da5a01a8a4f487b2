// A name belongs to a browser, no password becomes a name, and chat outlives the link.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { LAPTOP, answered, assertAccessible, assertKeepsNoPassword, button, drop, enter, field, idle, logIn, scenario, shown, status, type } from "./scenario.js";
import { TcpPlayer } from "./support.js";

const chat = (page, text) => page.locator("#chat").getByText(text);

for (const code of [null, "tulip"]) {
  const where = code ? "with a join code" : "without a join code";
  const address = ({ origin }) => (code ? `${origin}/?code=${code}` : origin);

  scenario(`${where}, two browsers at one address are told apart`, LAPTOP, async ({ server, page, browser }) => {
    if (code) server.admin("join-code", code);
    const other = await browser.newPage(LAPTOP);
    /** Opens the page as in a new tab, which has the browser's secret and no token. */
    async function giveName(tab) {
      await tab.goto(`${server.origin}/docs`);
      await tab.evaluate(() => sessionStorage.clear());
      await tab.goto(address(server));
      await field(tab, "Name").waitFor();
      await type(tab, "Emma");
    }
    await giveName(page);
    await type(page, "lair", "abandon");
    await server.stop().then(() => server.start());
    await giveName(other);
    await shown(other, "Emma has been here before, and has finished 1 game");
    await assertAccessible(other);
    await button(other, "Another name").click();
    await type(other, "Emma2");
    await shown(other, "Well met, Emma2");
    await giveName(page);
    await status(page, "Emma");

    server.admin("contest", "open", "7B");
    await type(page, "contest");
    await giveName(other);
    await shown(other, "on another device");
    server.admin("contest", "admit", "emma");
    await giveName(other);
    await button(other, "Yes, that is me").click();
    await status(other, "Emma");

    await button(other, "Log out").click();
    await status(other, "Disconnected");
    await giveName(other);
    await button(other, "Yes, that is me").waitFor();
    await other.close();
  });

  /** Each mishap strikes as a line is entered. */
  const mishaps = {
    async "an open cut"({ relay, page }, line) {
      relay.stall();
      await page.keyboard.type(`${line}\n`);
      await drop(page, relay);
    },
    async "a silent cut"({ relay, page }, line) {
      relay.loseReplies();
      await page.keyboard.type(`${line}\nhunter2\n`);
      await drop(page, relay);
    },
    async "a reload"({ page }, line) {
      await page.keyboard.type(`${line}\n`);
      await page.reload();
    },
  };
  const steps = ["ann", "hunter2", "register", "hunter2", "hunter2", "hunter2"];

  for (const [mishap, strike] of Object.entries(mishaps)) {
    scenario(`${where}, ${mishap} at any step leaks no password that is typed from habit`, LAPTOP, async ({ server, relay, page }) => {
      const [ann, bob] = [await TcpPlayer.join(server, "ann"), await TcpPlayer.join(server, "bob")];
      for (const line of ["register", "hunter2", "hunter2"]) await ann.ask(line);
      if (code) server.admin("join-code", code);
      for (const [at, struck] of steps.entries()) {
        await page.goto(`${relay.origin}/docs`);
        await page.evaluate(() => sessionStorage.clear());
        await page.goto(address(relay));
        await field(page, "Name").waitFor();
        await type(page, ...steps.slice(0, at));
        await strike({ relay, page }, struck);
        for (const line of ["hunter2", ...steps.slice(at + 1)]) {
          await page.keyboard.type(`${line}\n`);
          await page.locator("#status:not(.down)").waitFor();
          await idle(page);
          assert.doesNotMatch(await bob.ask("who"), /ter2/, `after ${struck}, step ${at}`);
        }
      }
      assert.doesNotMatch(server.log, /ter2/);
      for (const file of readdirSync(server.data).filter((name) => name.startsWith("yore.db"))) {
        assert.doesNotMatch(readFileSync(join(server.data, file), "latin1"), /hunter2/);
      }
    });
  }
}

scenario("each step of changing a password says which it is", LAPTOP, async ({ server, page }) => {
  await logIn(page, server, "ann", "register", "hunter2", "hunter2", "register");
  for (const label of ["Old password", "New password", "New password again"]) {
    await field(page, label).waitFor();
    await type(page, "hunter2");
  }
  await assertKeepsNoPassword(page);
});

scenario("a tell to a dead link arrives, or its sender is told", LAPTOP, async ({ server, relay, page }) => {
  const bob = await TcpPlayer.join(server, "bob");
  await logIn(page, relay, "ann");
  relay.silence();
  await bob.ask("tell ann first");
  await drop(page, relay);
  await chat(page, "first").waitFor({ state: "attached" });
  relay.silence();
  await bob.ask("tell ann second");
  server.admin("kick", "ann");
  await bob.until(/ann has left, and never got/);
});

scenario("chat and a half-typed line outlive a restart and a reload, until Log out", LAPTOP, async ({ server, relay, page }) => {
  const bob = await TcpPlayer.join(server, "bob");
  await logIn(page, relay, "ann");
  await answered(page, () => bob.ask("tell ann meet at noon"));
  await server.stop().then(() => server.start());
  await shown(page, "logged in afresh");
  await page.locator("#line").fill("say half a thou");
  await page.reload();
  await status(page, "ann");
  assert.equal(await chat(page, "meet at noon").count(), 1);
  assert.equal(await page.locator("#line").inputValue(), "say half a thou");

  relay.silence();
  await enter(page, "say are you there");
  await drop(page, relay);
  await shown(page, "got no answer");
  assert.equal(await page.locator("#line").inputValue(), "say are you there");

  await type(page, "lair");
  await drop(page, relay, async () => {
    await button(page, "Log out").click();
    assert.doesNotMatch(await page.locator("body").innerText(), /noon|Room|Spells/);
  });
  await field(page, "Name").waitFor();
  assert.doesNotMatch(server.ask("who"), /ann/);
});

scenario("when the join code has changed, the page says whose login waits", LAPTOP, async ({ server, page }) => {
  server.admin("join-code", "tulip");
  await logIn(page, { origin: `${server.origin}/?code=tulip` }, "ann");
  server.admin("join-code", "rose");
  await server.stop().then(() => server.start());
  await shown(page, "The code logs ann in again");
  assert.equal(await page.getByText("That is not the join code").count(), 0);
  await button(page, "Log out").click();
  await button(page, "Connect again").click();
  await field(page, "Join code").waitFor();
  await type(page, "rose");
  await field(page, "Name").waitFor();
});
