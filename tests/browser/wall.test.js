import assert from "node:assert/strict";
import jsQR from "jsqr";
import {
  PHONE,
  PROJECTOR,
  answered,
  assertAccessible,
  button,
  logIn,
  phone,
  scenario,
  shown,
  type,
} from "./scenario.js";
import { TcpPlayer } from "./support.js";

scenario(
  "a win reaches the wall with no reload, beside a code that scans",
  PROJECTOR,
  async ({ server, page, requests }) => {
    await page.goto(`${server.origin}/board`);
    await page.getByText("0 online").waitFor();
    await (await TcpPlayer.join(server, "Zoë")).winLair();
    await page.locator("#wins").getByText("Zoë").waitFor();
    await page.locator("section", { hasText: "Dragon lair" }).getByText("Zoë").waitFor();
    await page.getByText("1 online").waitFor();
    await page.getByText(`telnet 127.0.0.1 ${server.port}`).waitFor();
    assert.equal(requests.filter((url) => url.endsWith("/board")).length, 1);

    assert.equal(await scan(page), `${server.origin}/`);
    await assertAccessible(page);
  },
);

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
  page
    .locator("main .name")
    .evaluateAll((names) =>
      names
        .filter((name) => name.scrollWidth > name.clientWidth || name.getBoundingClientRect().bottom > innerHeight)
        .map((name) => name.textContent),
    );

scenario(
  "the wall follows a contest from entry to podium, and a browser plays in it",
  PROJECTOR,
  async ({ server, page, browser }) => {
    await page.goto(`${server.origin}/board`);
    server.admin("contest", "open", "<b>7B", "--lairs", "200", "--quests", "0");
    await page.getByRole("heading", { name: "<b>7B" }).waitFor();
    const small = await browser.newPage(PHONE);
    await logIn(small, server, "ann");
    await answered(small, () => button(small, "Contest").tap());
    const players = [];
    for (let number = 10; number < 54; number++) {
      players.push(await TcpPlayer.join(server, `WWWWWWWWWWWWWWWWWW${number}`));
      await players.at(-1).ask("contest");
    }
    await page.getByText("45 entered, page 1 of 2").waitFor();
    assert.deepEqual(await hiddenNames(page), []);

    server.admin("contest", "start", "--countdown", "3");
    await page.locator(".count").waitFor();
    await small
      .getByRole("timer")
      .getByText(/left; no win yet/)
      .waitFor();
    await players[7].until(/Game 1 of 200[^]*> $/);
    await players[7].ask("abandon");
    await players[7].winLair("contest");
    await players[3].until(/Game 1 of 200[^]*> $/);
    await players[3].ask("abandon");
    await players[3].winLair("contest");
    await page.locator(".standing .leads").getByText("WWWWWWWWWWWWWWWWWW17").waitFor();
    assert.equal(await page.locator(".standing li").count(), 40);
    assert.deepEqual(await hiddenNames(page), []);
    await assertAccessible(page);
    await page.getByText("WWWWWWWWWWWWWWWWWW53").waitFor();

    server.admin("contest", "stop");
    const place = (text) =>
      page
        .locator(".podium")
        .getByText(text)
        .evaluate((step) => step.getBoundingClientRect().toJSON());
    const [first, second] = [await place("1st, 1 win"), await place("2nd, 1 win")];
    assert.ok(second.right <= first.left && first.top < second.top);
    assert.equal(await page.locator(".podium li").count(), 2);
    await shown(small, "The winner is WWWWWWWWWWWWWWWWWW17!");
    await small.close();
  },
);

scenario(
  "long names and every bot can be found on the wall, and nobody leads without a win",
  PROJECTOR,
  async ({ server, page }) => {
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
    await page.getByText("Christopher_Columbu2").nth(1).waitFor();
    for (const period of ["all time", "this week"]) await page.getByText(period).first().waitFor();
    const sizes = await page
      .locator("main span")
      .evaluateAll((all) => all.map((it) => parseFloat(getComputedStyle(it).fontSize)));
    assert.ok(Math.min(...sizes) >= 12, `${Math.min(...sizes)}px`);
  },
);

scenario(
  "the wall's code carries the join code, and the wall leads back to the same game",
  PHONE,
  async ({ server, page }) => {
    server.admin("join-code", "tulip");
    await page.goto(`${server.origin}/board?code=tulip`);
    await page.getByText("Code: tulip").waitFor();
    await page.goto(await scan(page));
    await shown(page, "What is your name?");
    await type(page, "ann");
    const [wall] = await Promise.all([page.waitForEvent("popup"), page.getByRole("link", { name: "Scores" }).tap()]);
    await wall.getByText("1 online").waitFor();
    await Promise.all([
      wall.waitForEvent("close"),
      button(wall, "Back to your game")
        .dispatchEvent("click")
        .catch(() => {}),
    ]);
    assert.equal(await page.getByRole("status").textContent(), "ann");
  },
);

scenario(
  "the wall keeps a typed code, recovers when the code goes, and asks for none from a player",
  PROJECTOR,
  async ({ server, page }) => {
    server.admin("join-code", "tulip");
    await logIn(page, { origin: `${server.origin}/?code=tulip` }, "ann");
    server.admin("join-code", "rose");
    const [own] = await Promise.all([page.waitForEvent("popup"), page.getByRole("link", { name: "Scores" }).click()]);
    await own.getByText("1 online").waitFor();
    assert.doesNotMatch(await own.locator("body").innerText(), /rose/);

    const wall = await page.context().browser().newPage();
    await wall.goto(`${server.origin}/board`);
    await wall.getByLabel("join code").fill("rose");
    await wall.keyboard.press("Enter");
    await wall.getByText("Code: rose").waitFor();
    await wall.reload();
    await wall.getByText("Code: rose").waitFor();
    server.admin("join-code", "daisy");
    await wall.getByText("The join code has changed.").waitFor();
    const [request] = await Promise.all([wall.waitForRequest(/board\.json/), wall.reload()]);
    assert.doesNotMatch(request.url(), /rose/, "a refused code would count as a guess at each reload");
    await wall.getByLabel("join code").waitFor();
    assert.equal(await wall.locator("#refusal").innerText(), "");
    server.admin("join-code", "off");
    await wall.getByText("1 online").waitFor();
    await wall.close();
  },
);

scenario(
  "a phone is led to the contest's next game, and sees its clock in any game",
  PHONE,
  async ({ server, page }) => {
    server.admin("contest", "open", "7B", "--lairs", "200", "--drop-in");
    await logIn(page, server, "ann", "lair");
    server.admin("contest", "admit", "ann");
    await page.getByRole("timer").getByText("this game does not count").waitFor();
    await type(page, "lobby", "contest", "abandon");
    assert.match(await page.locator("#pad .next").textContent(), /^Next game/);
    await page.getByRole("timer").getByText("no win yet").waitFor();
  },
);

scenario(
  "on a phone, a drop-in takes its turn among the boards and each league has its podium",
  phone(360, 640),
  async ({ server, page }) => {
    const [ann, bot] = [await TcpPlayer.join(server, "ann"), await TcpPlayer.join(server, "bot", "json")];
    await ann.winLair();
    server.admin("contest", "open", "Week", "--lairs", "12", "--quests", "0", "--drop-in");
    bot.socket.write("contest\n");
    await ann.ask("contest");
    await page.goto(`${server.origin}/board`);
    for (const heading of ["Week", "Dragon lair", "Week"])
      await page.getByRole("heading", { name: heading }).first().waitFor();
    const name = await page.locator(".standing .name", { hasText: "ann" }).boundingBox();
    assert.ok(name.height >= 12 && name.width >= 20, JSON.stringify(name));
    server.admin("contest", "stop");
    await page.locator(".podiums").waitFor();
    const columns = await page.locator(".podiums > *").allTextContents();
    assert.match(columns.join("|"), /^People[^|]*ann[^|]*\|Bots[^|]*bot/);
  },
);

scenario(
  "on a phone, a page of the manual starts with its contents and hides nothing",
  phone(360, 640),
  async ({ server, page }) => {
    for (const name of ["hosting", "protocol", "playing"]) {
      await page.goto(`${server.origin}/docs/${name}`);
      assert.ok((await page.locator(".contents a").count()) > 4);
      const overflows = await page
        .locator("html, pre, table")
        .evaluateAll((all) => all.filter((it) => it.scrollWidth > 361).length);
      assert.equal(overflows, 0, name);
    }
  },
);
