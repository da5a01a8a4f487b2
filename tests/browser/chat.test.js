// Each line of chat arrives once, or is shown as not sent.

import assert from "node:assert/strict";
import { LAPTOP, drop, enter, idle, logIn, scenario, shown, status, type } from "./scenario.js";
import { TcpPlayer } from "./support.js";

const unsent = (page) => page.locator("#chat .unsent").allTextContents();

scenario("lines across a silent drop, lost replies and a reload", LAPTOP, async ({ server, relay, page }) => {
  const bob = await TcpPlayer.join(server, "bob");
  await logIn(page, relay, "ann");
  const input = page.locator("#line");
  let heard = "";
  const hear = async (pattern) => (heard += await bob.until(pattern));
  async function comeBack(how) {
    await how();
    await status(page, "ann");
    await idle(page);
  }
  const byDrop = () => drop(page, relay);
  const byReload = () => page.reload();

  relay.silence();
  await enter(page, "tell bob one");
  await enter(page, "say two");
  await input.fill("say half a thou");
  await comeBack(byDrop);
  assert.deepEqual(await unsent(page), ["Not sent: tell bob one", "Not sent: say two"]);
  assert.equal(await input.inputValue(), "say half a thou");

  for (const [way, word] of [
    [byReload, "three"],
    [byDrop, "four"],
  ]) {
    relay.loseReplies();
    await enter(page, `say ${word}`);
    await hear(new RegExp(word));
    relay.silence();
    await enter(page, `say after ${word}`);
    await comeBack(way);
    assert.equal(await page.locator("#chat").getByText(`You say: ${word}`).count(), 1);
    assert.equal(await input.inputValue(), `say after ${word}`);
  }

  relay.loseReplies();
  await enter(page, "tell nobody refused");
  await enter(page, "'five");
  await hear(/five/);
  await comeBack(byReload);
  assert.equal(await input.inputValue(), "tell nobody refused");
  const lost = ["tell bob one", "say two", "say after three", "say after four", "tell nobody refused"];
  assert.deepEqual(
    await unsent(page),
    lost.map((line) => `Not sent: ${line}`),
  );
  await type(page, "say six");
  await hear(/six/);
  assert.deepEqual(
    [...heard.matchAll(/ann (?:says|tells you): (.*)/g)].map((match) => match[1]),
    ["three", "four", "five", "six"],
  );
});

scenario(
  "after a restart, an unanswered line is marked and is not put back",
  LAPTOP,
  async ({ server, relay, page }) => {
    await logIn(page, relay, "ann");
    relay.loseReplies();
    await enter(page, "say hello");
    await drop(page, relay, () => server.stop().then(() => server.start()));
    await shown(page, "logged in afresh");
    assert.deepEqual(await unsent(page), ["Perhaps not sent: say hello"]);
    assert.equal(await page.locator("#line").inputValue(), "");
  },
);
