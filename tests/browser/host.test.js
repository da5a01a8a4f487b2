// The host's page: a lesson from a class list to the podium, with no command typed.

import assert from "node:assert/strict";
import { SMALL_LAPTOP, click, downloaded, inDialog, printSlips, said } from "./host_support.js";
import { assertAccessible, button, field, scenario } from "./scenario.js";
import { TcpPlayer } from "./support.js";

scenario("a host runs a lesson by the page alone", SMALL_LAPTOP, async ({ server, page }) => {
  await page.goto(server.hostLink());
  await page.getByText("Nobody yet").waitFor();
  assert.doesNotMatch(page.url(), /#/);
  await assertAccessible(page);

  await click(button(page, "Classes"));
  await field(page, "Name of the class").fill("<i>7B");
  await page.locator("textarea").fill("Liam\tO'Brien\n7up");
  await click(button(page, "See the names"));
  await page.getByText("A name starts with a letter").waitFor();
  await page.getByLabel("Name for line 2").fill("Zoë Ng");
  await click(inDialog(page, "Add them"));
  await printSlips(page, "Print 2 slips");
  const [address, name, password] = await page.locator(".slip").first().locator("b").allTextContents();
  assert.deepEqual([address, name], [`${server.origin}/`, "Liam-OBrien"]);
  await page.keyboard.press("Escape");
  await page.getByText("<i>7B: 2 players").waitFor();

  await click(button(page, "Now"));
  await click(button(page, "Open a contest"));
  await assertAccessible(page);
  await field(page, "Name of the contest").fill("Friday");
  await page.getByLabel("Who may enter").selectOption("<i>7B");
  await click(inDialog(page, "Open entry"));
  await page.getByText("Yet to enter: 2").waitFor();
  const liam = await TcpPlayer.join(server, name);
  for (const line of [password, "hunter2", "hunter2", "contest"]) await liam.ask(line);
  await page.getByText("Yet to enter: 1").waitFor();
  await click(button(page, "Start the contest"));

  const [late, rude] = [await TcpPlayer.join(server, "Late"), await TcpPlayer.join(server, "Rude")];
  await click(button(page, "Admit a latecomer"));
  await page.getByRole("dialog").getByRole("combobox").fill("late");
  await page.keyboard.press("Enter");
  await said(page, "Late is in");
  await late.until(/Friday/);
  for (const line of ["lair", "abandon"]) await rude.ask(line);
  await click(page.locator("#players").getByRole("button", { name: "Rude" }));
  await click(inDialog(page, "Forget"));
  await inDialog(page, "Delete").waitFor();
  await page.keyboard.press("Enter");
  assert.match(server.ask("players"), /Rude/, "Enter from habit deletes nothing");
  await click(page.locator("#players").getByRole("button", { name: "Rude" }));
  await click(inDialog(page, "Forget"));
  await click(inDialog(page, "Delete"));
  await said(page, "Players forgotten: 1");

  await page.getByText(/^\d+:\d\d left$/).waitFor();
  await click(button(page, "End it now"));
  await click(inDialog(page, "End it now"));
  assert.match(await downloaded(page, button(page, "Download the results")), /^PK/);
  await click(button(page, "Records"));
  assert.match(await downloaded(page, button(page, "Download a backup")), /^SQLite format 3/);
  await assertAccessible(page);

  await page.reload();
  await page.getByText("Contest: Friday").waitFor();
  await server.stop().then(() => server.start());
  await page.getByRole("alert").getByText("The server has stopped").waitFor();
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
