// A password is only ever taken as a password, whatever the link does and however early it is typed.

import assert from "node:assert/strict";
import {
  LAPTOP,
  answered,
  assertAccessible,
  assertKeepsNoPassword,
  button,
  drop,
  field,
  gauge,
  idle,
  phone,
  scenario,
  shown,
  story,
  type,
} from "./scenario.js";
import { TcpPlayer } from "./support.js";

for (const code of [null, "tulip"]) {
  const where = code ? "with a join code" : "without a join code";
  const codeLines = code ? [code] : [];

  /** Gives ann a password, and opens the page. Returns somebody who can say who is online. */
  async function open({ server, relay, page }) {
    const [ann, bob] = [await TcpPlayer.join(server, "ann"), await TcpPlayer.join(server, "bob")];
    for (const line of ["register", "hunter2", "hunter2"]) await ann.ask(line);
    if (code) server.admin("join-code", code);
    await page.goto(relay.origin);
    await field(page, code ? "Join code" : "Name").waitFor();
    return bob;
  }

  scenario(
    `${where}, a password that a drop or a restart cuts in two stays in its field`,
    LAPTOP,
    async ({ server, relay, page }) => {
      const bob = await open({ server, relay, page });
      await type(page, ...codeLines, "ann");
      assert.equal(await field(page, "Password").getAttribute("autocomplete"), "current-password");
      await assertAccessible(page);
      await page.keyboard.type("hun");
      await drop(page, relay);
      await story(page).getByText("That name has a password").nth(1).waitFor();
      await answered(page, () => page.keyboard.type("ter2\n"));
      await shown(page, "Well met, ann");
      assert.doesNotMatch(await bob.ask("who"), /ter2/);
      await assertKeepsNoPassword(page);

      await type(page, "register", "hunter2");
      assert.equal(await field(page, "New password").getAttribute("autocomplete"), "new-password");
      await page.keyboard.type("hun");
      await server.stop().then(() => server.start());
      await shown(page, "logged in afresh");
      await answered(page, () => page.keyboard.type("ter2\n"));
      await shown(page, "was not used, and your password is unchanged");
      await assertKeepsNoPassword(page);
    },
  );

  scenario(`${where}, a password that is typed ahead goes nowhere else`, LAPTOP, async ({ server, relay, page }) => {
    const bob = await open({ server, relay, page });
    const starts = [
      [...codeLines, "ann"],
      [...codeLines, "no such name"],
      ["wrong", "ann"],
    ].slice(0, code ? 3 : 2);
    for (const lines of starts) {
      for (const [early, late] of [
        ["hunter2\n", ""],
        ["hun", "ter2\n"],
        ["", "hunter2\n"],
      ].slice(0, lines.length + 1)) {
        await page.evaluate(() => sessionStorage.clear());
        await page.reload();
        await field(page, code ? "Join code" : "Name").waitFor();
        relay.stall();
        await page.keyboard.type(`${lines.join("\n")}\n${early}`);
        await answered(page, () => relay.restore());
        await page.keyboard.type(late);
        await idle(page);
        assert.doesNotMatch(await bob.ask("who"), /ter2/);
        await assertKeepsNoPassword(page);
      }
    }
  });

  scenario(
    `${where}, a password that is typed ahead of register is not shown or kept`,
    LAPTOP,
    async ({ server, relay, page }) => {
      await open({ server, relay, page });
      await type(page, ...codeLines, "cy");
      relay.stall();
      await page.keyboard.type("register\nhunter2\nhunter2");
      relay.restore();
      await shown(page, "was not used");
      await button(page, "Back").click();
      await shown(page, "Nothing was changed");
      await assertKeepsNoPassword(page);
    },
  );
}

scenario(
  "no slip makes a name of a password: a double tap on Play, or typing on after a refusal",
  phone(375, 553),
  async ({ server, page }) => {
    const [ann, bob] = [await TcpPlayer.join(server, "ann"), await TcpPlayer.join(server, "bob")];
    for (const line of ["register", "hunter2", "hunter2"]) await ann.ask(line);
    await page.goto(server.origin);
    await field(page, "Name").waitFor();
    await answered(page, () => page.keyboard.type("no such name\n"));
    await page.keyboard.type("hunter2\n");
    await idle(page);
    assert.equal(await field(page, "Name").inputValue(), "no such name");
    assert.doesNotMatch(await bob.ask("who"), /ter2/);
    await field(page, "Name").fill("ann");
    const { x, y, width, height } = await button(page, "Play").boundingBox();
    await answered(page, () => page.touchscreen.tap(x + width / 2, y + height / 2));
    await page.touchscreen.tap(x + width / 2, y + height / 2);
    await type(page, "hunter2");
    await shown(page, "Well met, ann");
  },
);

scenario("after a key that was typed ahead, a click gives the keyboard back", LAPTOP, async ({ relay, page }) => {
  await page.goto(relay.origin);
  await field(page, "Name").waitFor();
  relay.stall();
  await page.keyboard.type("dee\nq");
  await answered(page, () => relay.restore());
  await answered(page, () => page.getByRole("button", { name: "Hero quest" }).click());
  await answered(page, () => page.keyboard.press("w"));
  assert.equal(await gauge(page, "Turn").textContent(), "1");
});

scenario("only an accepted code is kept, and the newest wins", LAPTOP, async ({ server, page }) => {
  const kept = () => page.evaluate(() => JSON.parse(sessionStorage.getItem("yore")).code);
  server.admin("join-code", "tulip");
  await page.goto(`${server.origin}/?code=stale`);
  await shown(page, "That is not the join code");
  await type(page, "quit");
  assert.equal(await kept(), undefined);
  await button(page, "Connect again").click();
  await field(page, "Join code").waitFor();
  await type(page, "tulip");
  await page.reload();
  await field(page, "Name").waitFor();
  server.admin("join-code", "rose");
  await page.goto(`${server.origin}/?code=rose`);
  await field(page, "Name").waitFor();
  assert.deepEqual([await kept(), page.url()], ["rose", `${server.origin}/`]);
});

scenario("a temporary password works through a reload, until it is replaced", LAPTOP, async ({ server, page }) => {
  const holder = await TcpPlayer.join(server, "ann");
  const temporary = server.ask("reset-password", "ann").trim().split("\n").at(-1);
  await holder.until(/The host has disconnected you/);
  for (let round = 0; round < 2; round++) {
    await page.goto(server.origin);
    await field(page, "Name").waitFor();
    await type(page, "ann", temporary);
    await shown(page, "Choose a password of your own");
  }
  await type(page, "hunter2", "hunter2");
  await shown(page, "Your password is set");
});
