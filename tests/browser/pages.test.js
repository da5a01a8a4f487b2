// Run by `cargo test -- --ignored`, which builds the program and puts its path in YORE.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import jsQR from "jsqr";
import { Server, TcpPlayer, launchBrowser } from "./support.js";

const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };
const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

/** Every scenario also fails on a console error, or a request to any other host. */
function scenario(name, device, steps) {
  test(name, { timeout: 120_000 }, async (t) => {
    const server = await new Server().start();
    const page = await browser.newPage(device);
    t.after(() => page.close().then(() => server.remove()));
    const errors = [];
    const requests = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("request", (request) => requests.push(request.url()));
    page.on("websocket", (socket) => requests.push(socket.url()));
    await steps({ server, page, requests });
    assert.deepEqual(errors, []);
    assert.deepEqual([...new Set(requests.map((url) => new URL(url).host))], [`127.0.0.1:${server.webPort}`]);
  });
}

const shown = (page, text) => page.getByRole("log").getByText(text).last().waitFor();
const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Does something that sends a line, and waits for the reply to be drawn. */
async function answered(page, act) {
  const sent = await page.locator(".typed").count();
  await act();
  await page.locator(".typed").nth(sent).locator("+ *").waitFor({ state: "attached" });
}

function type(page, line) {
  return answered(page, () => page.locator("#line").fill(line).then(() => page.keyboard.press("Enter")));
}

async function logIn(page, server, name) {
  await page.goto(server.origin);
  await shown(page, "What is your name?");
  await type(page, name);
}

scenario("a phone finishes a lair with the buttons alone", PHONE, async ({ server, page }) => {
  await logIn(page, server, "ann");
  await answered(page, () => button(page, "dragon lair").tap());
  while (!(await button(page, "dragon lair").isVisible())) {
    const moves = await page.getByRole("button", { name: /^(move \d+|hide)$/ }).all();
    await answered(page, () => moves[Math.floor(moves.length * Math.random())].tap());
  }
  await shown(page, /rank 1 of 1 on the lair board/);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
});

scenario("chat crosses between browser and TCP, as text", PROJECTOR, async ({ server, page }) => {
  const markup = "<img src=x onerror=console.error(1)>";
  await logIn(page, server, "ann");
  const bob = await TcpPlayer.join(server, "bob");
  await bob.ask(`say ${markup}`);
  await shown(page, `bob says: ${markup}`);
  assert.equal(await page.getByRole("log").locator("img").count(), 0);
  await type(page, "say Hi, 你好");
  await bob.until(/ann says: Hi, 你好/);
  await page.keyboard.press("ArrowUp");
  assert.equal(await page.locator("#line").inputValue(), "say Hi, 你好");
});

scenario("keys steer the quest, whose map a screen reader gets in words", PROJECTOR, async ({ server, page }) => {
  await logIn(page, server, "ann");
  await type(page, "quest 2");
  await page.keyboard.press("Escape");
  for (const key of "wsdaw") await answered(page, () => page.keyboard.press(key));
  assert.match(await page.getByRole("img").last().getAttribute("aria-label"), /^Hero is 1 north of/);
  await page.keyboard.press("Enter");
  await page.keyboard.type("who");
  assert.equal(await page.getByRole("textbox", { name: /Enter direction/ }).inputValue(), "who");
});

scenario("a guarded quest resumes by itself after a restart", PHONE, async ({ server, page }) => {
  await page.clock.install();
  await logIn(page, server, "ann");
  await type(page, "register");
  assert.equal(await page.locator("#line").getAttribute("type"), "password");
  for (const line of ["hunter2", "hunter2", "quest", "w"]) await type(page, line);
  const map = await page.getByRole("img").last().getAttribute("aria-label");

  // The page's clock stands still meanwhile: Chromium logs a refused connection as an error.
  await page.clock.pauseAt(Date.now() + 1000);
  await server.stop();
  await page.getByRole("status").getByText("Reconnecting").waitFor();
  await server.start();
  await page.clock.resume();

  await shown(page, "You are back in your quest, after 1 turn.");
  assert.equal(await page.getByRole("img").last().getAttribute("aria-label"), map);
  await page.locator("#line").press("ArrowUp", { delay: 0 });
  for (let step = 0; step < 4; step++) {
    assert.notEqual(await page.locator("#line").inputValue(), "hunter2");
    await page.keyboard.press("ArrowUp");
  }
  assert.doesNotMatch(await page.content(), /hunter2/);
});

scenario("the page stays away after a takeover, a kick or quit", PHONE, async ({ server, page, requests }) => {
  await page.clock.install();
  await logIn(page, server, "ann");
  const endings = [() => TcpPlayer.join(server, "ann"), () => server.admin("kick", "ann"), () => type(page, "quit")];
  for (const [round, end] of endings.entries()) {
    await end();
    await button(page, "Connect again").waitFor();
    await page.clock.runFor(120_000);
    assert.equal(await page.getByRole("status").textContent(), "Disconnected");
    assert.equal(requests.filter((url) => url.startsWith("ws:")).length, round + 1);
    await button(page, "Connect again").tap();
    await page.getByRole("status").getByText("Connected", { exact: true }).waitFor();
    await type(page, "ann");
  }
});

scenario("a win reaches the wall with no reload, beside a code that scans", PROJECTOR, async ({ server, page, requests }) => {
  await page.goto(`${server.origin}/board`);
  await page.getByText("0 online").waitFor();
  await (await TcpPlayer.join(server, "Zoë")).winLair();
  await page.locator("#wins").getByText("Zoë").waitFor();
  await page.locator("section", { hasText: "Dragon lair" }).getByText("Zoë").waitFor();
  await page.getByText("1 online").waitFor();
  await page.getByText(`telnet 127.0.0.1 ${server.port}`).waitFor();
  assert.equal(requests.filter((url) => url.endsWith("/board")).length, 1);

  assert.equal(await scan(page), `${server.origin}/`);
});

async function scan(page) {
  const pixels = await page.locator("#qr").evaluate((code) => {
    const pen = new OffscreenCanvas(400, 400).getContext("2d");
    pen.imageSmoothingEnabled = false;
    pen.drawImage(code, 0, 0, 400, 400);
    return [...pen.getImageData(0, 0, 400, 400).data];
  });
  return jsQR(Uint8ClampedArray.from(pixels), 400, 400).data;
}

/** The names on the wall that are cut short or out of view. */
const hiddenNames = (page) =>
  page.locator("main .name").evaluateAll((names) =>
    names
      .filter((name) => name.scrollWidth > name.clientWidth || name.getBoundingClientRect().bottom > innerHeight)
      .map((name) => name.textContent),
  );

scenario("the wall follows a contest from entry to podium, and a browser plays in it", PROJECTOR, async ({ server, page }) => {
  await page.goto(`${server.origin}/board`);
  server.admin("contest", "open", "<b>7B", "--lairs", "200", "--quests", "0");
  await page.getByRole("heading", { name: "<b>7B" }).waitFor();
  const phone = await browser.newPage(PHONE);
  await logIn(phone, server, "ann");
  await answered(phone, () => button(phone, "contest").tap());
  const players = [];
  for (let number = 10; number < 54; number++) {
    players.push(await TcpPlayer.join(server, `WWWWWWWWWWWWWWWWWW${number}`));
    await players.at(-1).ask("contest");
  }
  await page.getByText("45 entered, page 1 of 2").waitFor();
  assert.deepEqual(await hiddenNames(page), []);

  server.admin("contest", "start", "--countdown", "3");
  await page.locator(".count").waitFor();
  await shown(phone, /Game 1 of 200/);
  await players[7].until(/Game 1 of 200[^]*> $/);
  await players[7].ask("abandon");
  await players[7].winLair("contest");
  await players[3].until(/Game 1 of 200[^]*> $/);
  await players[3].ask("abandon");
  await players[3].winLair("contest");
  await page.locator(".standing .leads").getByText("WWWWWWWWWWWWWWWWWW17").waitFor();
  assert.equal(await page.locator(".standing li").count(), 40);
  assert.deepEqual(await hiddenNames(page), []);
  await page.getByText("WWWWWWWWWWWWWWWWWW53").waitFor();

  server.admin("contest", "stop");
  const place = (text) => page.locator(".podium").getByText(text).evaluate((step) => step.getBoundingClientRect().toJSON());
  const [first, second] = [await place("1st, 1 win"), await place("2nd, 1 win")];
  assert.ok(second.right <= first.left && first.top < second.top);
  assert.equal(await page.locator(".podium li").count(), 2);
  await shown(phone, "The winner is WWWWWWWWWWWWWWWWWW17!");
  await phone.close();
});

scenario("long names and every bot can be found on the wall, and nobody leads without a win", PROJECTOR, async ({ server, page }) => {
  for (const name of ["Christopher_Columbu1", "Christopher_Columbu2"]) {
    const player = await TcpPlayer.join(server, name);
    for (const line of ["quest", "abandon"]) await player.ask(line);
  }
  for (let number = 1; number <= 6; number++) await (await TcpPlayer.join(server, `bot${number}`, "json")).loseLair();
  await page.goto(`${server.origin}/board`);
  await page.getByText("Christopher_Columbu2").waitFor();
  assert.deepEqual([await hiddenNames(page), await page.locator(".leads").count()], [[], 0]);
  await page.getByText("bot6").waitFor();
  await page.getByText("less what luck could explain").waitFor();
  await page.setViewportSize({ width: 667, height: 331 });
  await page.getByText("Christopher_Columbu2").waitFor();
  const sizes = await page.locator("main span").evaluateAll((all) => all.map((it) => parseFloat(getComputedStyle(it).fontSize)));
  assert.ok(Math.min(...sizes) >= 12, `${Math.min(...sizes)}px`);
});

scenario("the wall's code carries the join code, and the wall leads back to the same game", PHONE, async ({ server, page }) => {
  server.admin("join-code", "tulip");
  await page.goto(`${server.origin}/board?code=tulip`);
  await page.getByText("Code: tulip").waitFor();
  await page.goto(await scan(page));
  await shown(page, "What is your name?");
  await type(page, "ann");
  const [wall] = await Promise.all([page.waitForEvent("popup"), page.getByRole("link", { name: "Scores" }).tap()]);
  await wall.getByText("1 online").waitFor();
  await Promise.all([wall.waitForEvent("close"), button(wall, "Back to your game").dispatchEvent("click").catch(() => {})]);
  assert.equal(await page.getByRole("status").textContent(), "ann");
});
