// One test in Chromium, and the steps that many take. `cargo test -- --ignored` runs them all:
// it builds the program and puts its path in YORE.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { Relay } from "./relay.js";
import { Server, launchBrowser } from "./support.js";

export const phone = (width, height) => ({ viewport: { width, height }, isMobile: true, hasTouch: true });
export const PHONE = phone(390, 720);
export const LAPTOP = { viewport: { width: 1280, height: 800 } };
export const PROJECTOR = { viewport: { width: 1920, height: 1080 } };

/** No wait in a test that passes comes near this. */
const WAIT_MS = 20_000;

let browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

/** Every scenario also fails on a console error other than a lost link or a refused download, or on a request to any other host. */
export function scenario(name, device, steps, rewrite) {
  test(name, { timeout: 120_000 }, async (t) => {
    const server = await new Server().start();
    const relay = await Relay.to(server.webPort, rewrite);
    const page = await browser.newPage(device);
    page.setDefaultTimeout(WAIT_MS);
    t.after(() =>
      page
        .close()
        .then(() => relay.close())
        .then(() => server.remove()),
    );
    const [errors, requests, sent] = [[], [], []];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("request", (request) => requests.push(request.url()));
    page.on("websocket", (socket) => {
      requests.push(socket.url());
      socket.on("framesent", ({ payload }) => sent.push(JSON.parse(payload).line));
    });
    await steps({ server, relay, page, requests, sent, browser });
    assert.deepEqual(
      errors.filter(
        (error) => !/^WebSocket connection to|net::ERR_(CONNECTION|EMPTY_RESPONSE|SOCKET)|status of 409/.test(error),
      ),
      [],
    );
    const own = [server.origin, relay.origin, server.hostOrigin ?? server.origin].map((origin) => new URL(origin).host);
    assert.deepEqual(
      requests.filter((url) => !own.includes(new URL(url).host)),
      [],
    );
  });
}

export const story = (page) => page.getByRole("log");
export const shown = (page, text) => story(page).getByText(text).last().waitFor({ state: "attached" });
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page, label) => page.getByRole("textbox", { name: label, exact: true });
export const gauge = (page, label) => page.locator("#gauges > div", { hasText: label }).locator("dd").first();
export const status = (page, text) => page.getByRole("status").getByText(text).waitFor();
/** Waits until no answer is on its way. */
export const idle = (page) => page.locator("#scene[aria-busy=false]").waitFor({ state: "attached" });

/** Does something that sends a line, and waits for the reply to be drawn. */
export async function answered(page, act) {
  await page.evaluate(() => {
    window.drawn = new Promise((done) => {
      for (const id of ["story", "chat"])
        new MutationObserver(done).observe(document.getElementById(id), { childList: true });
    }).then(() => {});
  });
  await act();
  const late = sleep(WAIT_MS, null, { ref: false }).then(() => assert.fail(`nothing was drawn after ${act}`));
  await Promise.race([page.evaluate(() => window.drawn), late]);
}

export const tap = (page, target) => answered(page, () => target.tap({ force: true }));

export function enter(page, line) {
  return page
    .locator(".field:visible")
    .fill(line)
    .then(() => page.keyboard.press("Enter"));
}

export async function type(page, ...lines) {
  for (const line of lines) await answered(page, () => enter(page, line));
}

export async function logIn(page, { origin }, ...lines) {
  await page.goto(origin);
  await shown(page, "What is your name?");
  await type(page, ...lines);
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run());
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => [id, nodes.map(({ html }) => html)]),
    [],
  );
}

export async function drop(page, relay, meanwhile = () => {}) {
  relay.cut();
  await status(page, "Reconnecting");
  await meanwhile();
  relay.restore();
}

/** The tests' passwords all end in "ter2". */
export async function assertKeepsNoPassword(page) {
  const kept = await page.evaluate(() =>
    JSON.stringify([{ ...sessionStorage }, { ...localStorage }, document.cookie, location.href]),
  );
  const shown = await page
    .locator("input:not([type=password])")
    .evaluateAll((all) => all.map(({ value }) => value).join());
  assert.doesNotMatch(kept + shown + (await page.content()), /ter2/);
  for (let step = 0; step < 6 && (await page.locator("#line").isVisible()); step++) {
    await page.locator("#line").press("ArrowUp");
    assert.doesNotMatch(await page.locator("#line").inputValue(), /ter2/);
  }
}
