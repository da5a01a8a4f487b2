// The page on bots hands out its files without a download.

import assert from "node:assert/strict";
import { LAPTOP, button, scenario } from "./scenario.js";

scenario("each file of the bots' lesson can be copied whole", LAPTOP, async ({ server, page }) => {
  await page.context().grantPermissions(["clipboard-read"]);
  await page.goto(`${server.origin}/bots`);
  for (const file of ["mybot.py", "bot.py", "compare.py"]) {
    await page.getByText(file, { exact: true }).click();
    await button(page, "Copy").click();
    const source = await (await fetch(`${server.origin}/bots/${file}`)).text();
    assert.equal((await page.evaluate(() => navigator.clipboard.readText())).trimEnd(), source.trimEnd());
  }
});
