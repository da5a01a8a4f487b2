// What a bad link, a reload or a restart costs, and what the page keeps.

import assert from "node:assert/strict";
import {
  PHONE,
  answered,
  assertKeepsNoPassword,
  button,
  drop,
  enter,
  gauge,
  logIn,
  scenario,
  shown,
  status,
  story,
  type,
} from "./scenario.js";
import { TcpPlayer } from "./support.js";

const REGISTER = ["register", "hunter2", "hunter2"];

scenario(
  "a reload comes back to the same practice game and story, with no password kept",
  PHONE,
  async ({ server, page }) => {
    await logIn(page, server, "ann", ...REGISTER, "lair 210", "7");
    await page.reload();
    await status(page, "ann");
    assert.equal(await gauge(page, "Room").textContent(), "7");
    assert.equal(await story(page).getByText("You are in room 7.").count(), 1);
    await type(page, "18");
    await assertKeepsNoPassword(page);
  },
);

scenario("tells, a watcher and a last move's result all outlast a drop", PHONE, async ({ server, relay, page }) => {
  await logIn(page, relay, "ann", "quest");
  const bob = await TcpPlayer.join(server, "bob");
  await answered(page, () => bob.ask("watch ann"));
  await drop(page, relay, async () => assert.match(await bob.ask("tell ann still there?"), /You tell ann/));
  await page.locator("#chat").getByText("still there?").waitFor({ state: "attached" });
  await status(page, "ann");
  relay.loseReplies();
  await enter(page, "abandon");
  assert.doesNotMatch(await bob.until(/ann lost the quest/), /has left/);
  await drop(page, relay);
  await shown(page, "You lost the quest");
  assert.equal(await page.locator("#chat p").count(), 1);
  assert.doesNotMatch(await story(page).textContent(), /no answer|were lost/);
});

scenario("notices off, a watch and a replay all outlast a drop", PHONE, async ({ server, relay, page }) => {
  await logIn(page, relay, "ann", "quest", "w", "abandon", "notices off");
  const bob = await TcpPlayer.join(server, "bob");
  await bob.ask("lair 210");
  await type(page, "watch bob");
  await bob.until(/watching you[^]*> $/);
  await drop(page, relay, () => bob.ask("7"));
  await gauge(page, "Room").getByText("7").waitFor();
  assert.match(await bob.ask("tell ann hi"), /has notices off/);
  await status(page, "ann");
  await type(page, "lobby", "replay 1");
  await drop(page, relay);
  await answered(page, () => button(page, "Next turn").tap());
  assert.equal(await gauge(page, "Turn").textContent(), "1");
});

scenario(
  "a dead link is noticed within 45 seconds, by a player who taps or only watches",
  PHONE,
  async ({ server, relay, page, requests }) => {
    const sockets = () => requests.filter((url) => url.startsWith("ws:")).length;
    await page.clock.install();
    await logIn(page, relay, "ann", "quest 2");
    relay.silence();
    await button(page, "North").tap();
    await page.clock.runFor(11_000);
    await shown(page, "your last command got no answer");
    const bob = await TcpPlayer.join(server, "bob");
    await type(page, "lobby", "watch bob");
    relay.silence();
    await bob.ask("lair 210");
    await page.clock.runFor(41_000);
    await gauge(page, "Room").getByText("15").waitFor();
    assert.equal(sockets(), 3);
  },
);

scenario("an idle page hears from the server every 30 seconds", PHONE, async ({ server, page }) => {
  const [socket] = await Promise.all([page.waitForEvent("websocket"), logIn(page, server, "ann")]);
  await socket.waitForEvent("framereceived", { predicate: ({ payload }) => payload === "{}", timeout: 60_000 });
  await status(page, "ann");
});

scenario(
  "a guarded quest resumes by itself after a restart, and the player is told what ended",
  PHONE,
  async ({ server, page }) => {
    server.admin("join-code", "tulip");
    await logIn(page, { origin: `${server.origin}/?code=tulip` }, "ann", ...REGISTER, "quest", "w");
    await server.stop();
    await status(page, "Reconnecting");
    await server.start();
    await shown(page, "You are back in your quest, after 1 turn.");
    await shown(page, "a practice game, a watch or a replay has ended");
  },
);

scenario(
  "the page stays away, and is clean, after a takeover, a kick or quit",
  PHONE,
  async ({ server, page, requests }) => {
    await page.clock.install();
    await logIn(page, server, "ann");
    const bob = await TcpPlayer.join(server, "bob");
    const endings = [
      () => TcpPlayer.join(server, "ann").then((ann) => ann.ask("ann")),
      () => server.admin("kick", "ann"),
      () => button(page, "Log out").tap(),
    ];
    for (const [round, end] of endings.entries()) {
      await answered(page, () => bob.ask("tell ann a secret"));
      await answered(page, () => page.locator("#line").pressSequentially("help secret\n"));
      await end();
      await button(page, "Connect again").waitFor();
      assert.equal(await page.locator(".field:visible").count(), 0);
      await page.clock.runFor(120_000);
      await status(page, "Disconnected");
      assert.equal(requests.filter((url) => url.startsWith("ws:")).length, round + 1);
      await button(page, "Connect again").tap();
      await shown(page, "What is your name?");
      await type(page, "ann");
      for (const key of ["Control+z", "Control+y", "Control+z", "Control+z", "ArrowUp"]) {
        await page.locator("#line").press(key);
        assert.doesNotMatch((await page.content()) + (await page.locator("#line").inputValue()), /secret/);
      }
    }
  },
);

scenario(
  "a kick or a changed password while the link is down ends the token",
  PHONE,
  async ({ server, relay, page }) => {
    await logIn(page, relay, "ann", ...REGISTER);
    await drop(page, relay, () => assert.equal(server.admin("kick", "ann"), 0));
    await shown(page, "Your earlier session has ended");
    await type(page, "ann", "hunter2");
    await drop(page, relay, async () => {
      const other = await TcpPlayer.join(server, "ann");
      for (const line of ["hunter2", "register", "hunter2", "hunter3", "hunter3"]) await other.ask(line);
    });
    await status(page, "Connected");
    await shown(page, "Your earlier session has ended");
    await type(page, "ann", "hunter3");
    await shown(page, "Well met, ann.");
  },
);

const underSubPath = (request) =>
  request.replace(/^GET \/(?!yore\/)/, "GET /missing/").replace(/^GET \/yore\//, "GET /");

scenario(
  "both pages work under a proxy's sub-path",
  PHONE,
  async ({ relay, page }) => {
    await logIn(page, { origin: `${relay.origin}/yore/` }, "ann");
    const [wall] = await Promise.all([page.waitForEvent("popup"), page.getByRole("link", { name: "Scores" }).tap()]);
    await wall.getByText("1 online").waitFor();
  },
  underSubPath,
);

scenario(
  "a proxy whose Host lacks the port is named in the log and on the page",
  PHONE,
  async ({ server, relay, page }) => {
    await page.goto(relay.origin);
    await server.logged(/origin="http:\/\/127.0.0.1:\d+" host="127.0.0.1"/);
    await shown(page, "cannot reach the server");
  },
  (request) => request.replace(/^Host: 127.0.0.1:\d+/m, "Host: 127.0.0.1"),
);

scenario(
  "an unread tell outlasts a say, many moves and a reload, and an ignored name a restart",
  PHONE,
  async ({ server, page }) => {
    await logIn(page, server, "ann", "ignore eve");
    const bob = await TcpPlayer.join(server, "bob");
    await answered(page, () => bob.ask("tell ann psst"));
    await type(page, "say hello", "quest 2", ..."ws".repeat(13));
    await page.reload();
    await page.locator("#unread").getByText("1 tell").waitFor();
    assert.deepEqual(await page.locator("#chat p").allTextContents(), ["bob tells you: psst", "You say: hello"]);
    await page.getByRole("button", { name: "Chat" }).tap();
    await page.reload();
    await status(page, "ann");
    assert.equal(await page.title(), "Yore");
    const told = story(page).getByText("you do not hear eve");
    const before = await told.count();
    await server.stop().then(() => server.start());
    await told.nth(before).waitFor({ state: "attached" });
    assert.match(await (await TcpPlayer.join(server, "eve")).ask("watch ann"), /does not want to be watched/);
  },
);

scenario("Log out works while the link is down", PHONE, async ({ server, relay, page }) => {
  await logIn(page, relay, "ann");
  const bob = await TcpPlayer.join(server, "bob");
  await answered(page, () => bob.ask("tell ann a secret"));
  await drop(page, relay, () => button(page, "Log out").tap());
  await shown(page, "What is your name?");
  assert.doesNotMatch(await page.content(), /a secret/);
});
