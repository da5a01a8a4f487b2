// A name belongs to a browser, no password becomes a name, and chat outlives the link.

import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  LAPTOP,
  answered,
  assertAccessible,
  assertKeepsNoPassword,
  button,
  drop,
  enter,
  field,
  idle,
  logIn,
  scenario,
  shown,
  status,
  type,
} from "./scenario.js";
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
    await idle(other);
    await type(other, "Emma");
    await button(other, "Play as Emma2").click();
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

  scenario(
    `${where}, from another address a name is refused while it is online, and is then asked`,
    LAPTOP,
    async ({ server, relay, page }) => {
      const [emma] = [await TcpPlayer.join(server, "Emma", "json"), await TcpPlayer.join(server, "Otto")];
      await emma.loseLair();
      if (code) server.admin("join-code", code);
      relay.from = "127.0.0.2";
      async function giveName(name) {
        await page.goto(address(relay));
        await field(page, "Name").waitFor();
        await type(page, name);
      }
      await giveName("Otto");
      await shown(page, "on another device");
      await button(page, "Play as Otto2").waitFor();
      await server.stop().then(() => server.start());
      await giveName("Emma");
      assert.equal(await page.locator("button.next:visible").textContent(), "Play as Emma2");
      await button(page, "Another name").click();
      await idle(page);
      await type(page, "Otto");
      await status(page, "Otto");
    },
  );

  scenario(`${where}, a browser and a bot on one machine share a name`, LAPTOP, async ({ server, page }) => {
    const bot = await TcpPlayer.join(server, "ann", "json");
    await bot.loseLair();
    if (code) server.admin("join-code", code);
    await page.goto(address(server));
    await field(page, "Name").waitFor();
    await type(page, "ann");
    await status(page, "ann");
    bot.socket.destroy();

    const again = TcpPlayer.connect(server);
    again.socket.write(["json", code, "ann", ""].filter((line) => line !== null).join("\n"));
    await again.until(/"screen":"lobby"/);
    await status(page, "Disconnected");
    await button(page, "Connect again").click();
    await field(page, "Name").waitFor();
    await type(page, "ann");
    await status(page, "ann");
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
    scenario(
      `${where}, ${mishap} at any step leaks no password that is typed from habit`,
      LAPTOP,
      async ({ server, relay, page }) => {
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
      },
    );
  }
}

scenario(
  "Back at a temporary password does not open the name's field to a password",
  LAPTOP,
  async ({ server, relay, page }) => {
    const bob = await TcpPlayer.join(server, "bob");
    await TcpPlayer.join(server, "ann");
    server.admin("reset-password", "ann", "--temporary=tulip");
    await logIn(page, relay, "ann", "tulip");
    await answered(page, () => button(page, "Back").click());
    await page.reload();
    await field(page, "Name").waitFor();
    await page.keyboard.type("hunter2\n");
    await idle(page);
    assert.doesNotMatch(await bob.ask("who"), /ter2/);
  },
);

scenario("a drop at a temporary password passes no tell to the next name", LAPTOP, async ({ server, relay, page }) => {
  const bob = await TcpPlayer.join(server, "bob");
  await TcpPlayer.join(server, "ann");
  server.admin("reset-password", "ann", "--temporary=tulip");
  await logIn(page, relay, "ann", "tulip");
  await answered(page, () => bob.ask("tell ann meet at noon"));
  await drop(page, relay);
  await status(page, "Connected");
  await button(page, "Back").click();
  await field(page, "Name").waitFor();
  await type(page, "cy");
  await status(page, "cy");
  assert.doesNotMatch(await page.content(), /noon/);
});

scenario(
  "a hidden tab keeps its chat and its half-typed line stored, as frames go on arriving",
  LAPTOP,
  async ({ server, page }) => {
    const bob = await TcpPlayer.join(server, "bob");
    await logIn(page, server, "ann");
    await page.locator("#line").fill("say half a thou");
    await page.evaluate(() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
    });
    await answered(page, () => bob.ask("tell ann meet at noon"));
    assert.match(await page.evaluate(() => sessionStorage.yore), /meet at noon.*half a thou|half a thou.*meet at noon/);
  },
);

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

scenario(
  "chat and a half-typed line outlive a restart and a reload, until Log out",
  LAPTOP,
  async ({ server, relay, page }) => {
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
  },
);

scenario("when the join code has changed, the page says whose login waits", LAPTOP, async ({ server, page }) => {
  server.admin("join-code", "tulip");
  await logIn(page, { origin: `${server.origin}/?code=tulip` }, "ann", "lair", "abandon");
  server.admin("join-code", "rose");
  await server.stop().then(() => server.start());
  await shown(page, "The code logs ann in again");
  assert.equal(await page.getByText("That is not the join code").count(), 0);
  await button(page, "Log out").click();
  await button(page, "Connect again").click();
  await field(page, "Join code").waitFor();
  await type(page, "rose", "ann");
  await button(page, "Yes, that is me").waitFor();
});

scenario("a class member's name is one tap from a near miss", LAPTOP, async ({ server, page }) => {
  await (await TcpPlayer.join(server, "Mira-Holt", "json")).loseLair();
  server.admin("group", "move", "7B", "Mira-Holt");
  await logIn(page, server, "MiraHolt");
  await button(page, "No, I am MiraHolt").waitFor();
  await button(page, "Another name").click();
  await idle(page);
  await type(page, "Mira Holt");
  await button(page, "Play as Mira-Holt").click();
  await status(page, "Mira-Holt");
});

scenario("a login that times out at the password goes on from there", LAPTOP, async ({ server, page }) => {
  const ann = await TcpPlayer.join(server, "ann");
  for (const line of ["register", "hunter2", "hunter2"]) await ann.ask(line);
  mkdirSync(join(server.data, "config"));
  writeFileSync(join(server.data, "config/yore.toml"), "limits.login_timeout_secs = 4");
  server.admin("reload");
  await logIn(page, server, "ann");
  await button(page, "Connect again").click();
  await field(page, "Password").waitFor();
  await page.keyboard.type("hunter2\n");
  await status(page, "ann");
});

scenario("the tab that Scores opens has nothing of the player's", LAPTOP, async ({ server, page }) => {
  const bob = await TcpPlayer.join(server, "bob");
  await logIn(page, server, "Annika");
  await answered(page, () => bob.ask("tell Annika meet at noon"));
  const [wall] = await Promise.all([page.waitForEvent("popup"), page.getByRole("link", { name: "Scores" }).click()]);
  await wall.getByText("2 online").waitFor();
  assert.doesNotMatch(await wall.evaluate(() => JSON.stringify({ ...sessionStorage })), /Annika|noon|token/);
});

scenario(
  "a pupil who is renamed at the password prompt is asked for a name, also across a drop",
  LAPTOP,
  async ({ server, relay, page }) => {
    const bea = await TcpPlayer.join(server, "Bea");
    for (const line of ["register", "hunter2", "hunter2"]) await bea.ask(line);
    await logIn(page, relay, "Bea");
    await drop(page, relay, () => server.admin("rename", "Bea", "Beatrix"));
    await shown(page, "changed or removed that name");
    assert.doesNotMatch(server.ask("who"), /Bea/);
  },
);
