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

  const pixels = await page.locator("#qr").evaluate((code) => {
    const pen = new OffscreenCanvas(400, 400).getContext("2d");
    pen.imageSmoothingEnabled = false;
    pen.drawImage(code, 0, 0, 400, 400);
    return [...pen.getImageData(0, 0, 400, 400).data];
  });
  assert.equal(jsQR(Uint8ClampedArray.from(pixels), 400, 400).data, `${server.origin}/`);
});
