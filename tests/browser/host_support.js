// Steps that the tests of the host's page share.

import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

export const SMALL_LAPTOP = { viewport: { width: 1024, height: 768 } };

export const inDialog = (page, name) => page.getByRole("dialog").getByRole("button", { name, exact: true });
export const said = (page, text) => page.locator("#said").getByText(text).waitFor();

/** Clicks at a person's pace, since a second click on one spot within 400 ms is taken as half of a double click. */
export async function click(...controls) {
  for (const control of controls) {
    await sleep(420);
    await control.click();
  }
}

export async function downloaded(page, control) {
  const [download] = await Promise.all([page.waitForEvent("download"), click(control)]);
  return readFileSync(await download.path(), "latin1");
}

/** Presses a dialog's button that prints, and returns the bold words of each slip. They stay on the page. */
export async function printSlips(page, label) {
  await page.evaluate(() => {
    window.printed = new Promise((done) => (window.print = done));
  });
  await click(inDialog(page, label));
  await page.evaluate(() => window.printed);
  return page
    .locator(".slip")
    .evaluateAll((slips) => slips.map((slip) => [...slip.querySelectorAll("b")].map((bold) => bold.textContent)));
}
