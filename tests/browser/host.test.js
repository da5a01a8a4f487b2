// The host's page: a lesson from a class list to the podium, with no command typed.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { assertAccessible, button, field, scenario } from "./scenario.js";
import { TcpPlayer } from "./support.js";

const SMALL_LAPTOP = { viewport: { width: 1024, height: 768 } };

const inDialog = (page, name) => page.getByRole("dialog").getByRole("button", { name, exact: true });
const said = (page, text) => page.locator("#said").getByText(text).waitFor();

async function downloaded(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, label).first().click()]);
  return readFileSync(await download.path(), "latin1");
}

scenario("a host runs a lesson by the page alone", SMALL_LAPTOP, async ({ server, page }) => {
  await page.goto(server.hostLink());
  await page.getByText("Nobody yet").waitFor();
  assert.doesNotMatch(page.url(), /#/);
  await assertAccessible(page);

  await button(page, "Classes").click();
  await field(page, "Name of the class").fill("<i>7B");
  await page.locator("textarea").fill("Liam\tO'Brien\n7up");
  await button(page, "See the names").click();
  await page.getByText("Line 2, 7up").waitFor();
  await inDialog(page, "Go back").click();
  await page.locator("textarea").fill("Liam\tO'Brien\nZoë Ng\n");
  await button(page, "See the names").click();
  await page.getByText("Liam-OBrien").waitFor();
  await inDialog(page, "Add them").click();
  await inDialog(page, "Print the slips").waitFor();
  const [address, name, password] = await page.locator(".slip").first().locator("b").allTextContents();
  assert.deepEqual([address, name], [`${server.origin}/`, "Liam-OBrien"]);
  await page.keyboard.press("Escape");
  await page.getByText("<i>7B: 2 players").waitFor();

  await button(page, "Now").click();
  await button(page, "Open a contest").click();
  await assertAccessible(page);
  await field(page, "Name of the contest").fill("Friday");
  await page.getByLabel("Who may enter").selectOption("<i>7B");
  await inDialog(page, "Open entry").click();
  await page.getByText("Yet to enter: 2").waitFor();
  const liam = await TcpPlayer.join(server, name);
  for (const line of [password, "hunter2", "hunter2", "contest"]) await liam.ask(line);
  await page.getByText("Yet to enter: 1").waitFor();
  await button(page, "Start the contest").click();

  const [late, rude] = [await TcpPlayer.join(server, "Late"), await TcpPlayer.join(server, "Rude")];
  await button(page, "Admit a latecomer").click();
  await page.getByRole("dialog").getByRole("textbox").fill("late");
  await page.keyboard.press("Enter");
  await said(page, "Late is in");
  await late.until(/Friday/);
  for (const line of ["lair", "abandon"]) await rude.ask(line);
  await page.locator("#players").getByRole("button", { name: "Rude" }).click();
  await inDialog(page, "Forget").click();
  await inDialog(page, "Delete").waitFor();
  await page.keyboard.press("Enter");
  assert.match(server.ask("players"), /Rude/, "Enter from habit deletes nothing");
  await page.locator("#players").getByRole("button", { name: "Rude" }).click();
  await inDialog(page, "Forget").click();
  await inDialog(page, "Delete").click();
  await said(page, "Players forgotten: 1");

  await page.getByText(/^\d+:\d\d left$/).waitFor();
  await button(page, "End it now").click();
  await inDialog(page, "End it now").click();
  assert.match(await downloaded(page, "Download the results"), /^PK/);
  await button(page, "Records").click();
  assert.match(await downloaded(page, "Download a backup"), /^SQLite format 3/);
  await assertAccessible(page);

  await page.reload();
  await page.getByText("Contest: Friday").waitFor();
  await server.stop().then(() => server.start());
  await page.getByRole("alert").getByText("The server has stopped").waitFor();
});

scenario("each list keeps its slips, and they show the present join code", SMALL_LAPTOP, async ({ server, page }) => {
  await page.goto(server.hostLink());
  await button(page, "Classes").click();
  for (const [group, list] of [["7A", "Ann\nBob"], ["7B", "Cy"]]) {
    await field(page, "Name of the class").fill(group);
    await page.locator("textarea").fill(list);
    await button(page, "See the names").click();
    await inDialog(page, "Add them").click();
    await inDialog(page, "Close").click();
  }
  server.admin("join-code", "tulip");
  await page.getByText("Code: tulip").waitFor({ state: "attached" });
  await button(page, "Show the slips for 7A (2)").click();
  assert.deepEqual((await page.locator(".slip").first().locator("b").allTextContents()).slice(1, 3), ["tulip", "Ann"]);
});

scenario("the keyboard stays on its own row when a list is drawn again", SMALL_LAPTOP, async ({ server, page }) => {
  for (const name of ["ann", "bob"]) server.admin("ban", name);
  await page.goto(server.hostLink());
  await page.locator(".row", { hasText: "bob" }).getByRole("button").focus();
  await TcpPlayer.join(server, "cy");
  await button(page, "Disconnect everybody").waitFor();
  await page.keyboard.press("Enter");
  await said(page, "Lifted");
  assert.match(server.ask("bans"), /^ann is banned\s*$/);
});
