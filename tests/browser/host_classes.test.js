// A term on the host's page, with its defaults untouched.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { SMALL_LAPTOP, click, downloaded, inDialog, printSlips, said } from "./host_support.js";
import { assertAccessible, button, field, scenario } from "./scenario.js";
import { TcpPlayer } from "./support.js";

const HEADING = "Class 7B\nID;Last name;First name;Born\n";

async function preview(page, list) {
  await field(page, "Name of the class").fill("7B");
  await page
    .locator("[type=file]")
    .setInputFiles({ name: "7B.csv", mimeType: "text/csv", buffer: Buffer.from(`\ufeff${list}`, "utf16le") });
  await click(button(page, "See the names"));
}

async function useSlip(server, [name, password]) {
  const pupil = await TcpPlayer.join(server, name);
  for (const line of [password, "hunter2"]) await pupil.ask(line);
  assert.match(await pupil.ask("hunter2"), /lobby>/);
  return pupil;
}

scenario("a term runs from the school's list to the clearing up", SMALL_LAPTOP, async ({ server, page }) => {
  await (await TcpPlayer.join(server, "Fox-Cy", "json")).loseLair();
  await page.goto(server.hostLink());
  await click(button(page, "Classes"));
  const list = `${HEADING}1;Holt;Mira;22.04.2014\n2;Ng;Zoë;01.02.2014\n3;Fox;Cy;03.03.2014\n;Total;3;\n`;
  await preview(page, list);
  await click(inDialog(page, "Add them"));
  await page.getByText("Rows left: 1").waitFor();
  await assertAccessible(page);
  await click(page.getByLabel("Take line 6"), page.locator("#move-5"), inDialog(page, "Add them"));
  const [mira, zoe] = (await printSlips(page, "Print 2 slips")).map((slip) => slip.slice(1));
  assert.deepEqual([mira[0], zoe[0]], ["Holt-Mira", "Ng-Zoë"]);

  await page.reload();
  await click(
    button(page, "Classes"),
    button(page, "Members"),
    inDialog(page, "Ng-Zoë"),
    inDialog(page, "Reset password"),
  );
  await click(
    page.getByRole("dialog", { name: "Reset the password?" }).getByRole("button", { name: "Reset password" }),
  );
  const [lost] = await printSlips(page, "Print the slip");
  await page.keyboard.press("Escape");
  await preview(page, `${HEADING}1;Holt;Mira;22.04.2014\n4;Late;Di;04.04.2014\n`);
  await page.getByText("not in the list, and stay as they are: Fox-Cy, Ng-Zoë").waitFor();
  await click(inDialog(page, "Add them"));
  await inDialog(page, "Print the slip").waitFor();
  await page.keyboard.press("Escape");
  server.admin("join-code", "tulip");
  await click(button(page, "Print slips"));
  const all = await printSlips(page, "Print 3 slips");
  assert.deepEqual([all[0].slice(1), all[2].slice(2)], [["tulip", ...mira], lost.slice(1)]);
  server.admin("join-code", "off");
  await page.keyboard.press("Escape");

  const pupil = await useSlip(server, mira);
  await click(button(page, "Now"));
  for (const name of ["First", "Second"]) {
    await click(button(page, "Open a contest"));
    await field(page, "Name of the contest").fill(name);
    await click(inDialog(page, "Open entry"));
    await said(page, `${name} is open`);
    await pupil.ask("contest");
    server.admin("contest", "start", "--countdown", "0");
    await pupil.until(/Game 1 of 6/);
    await click(button(page, "End it now"), inDialog(page, "End it now"));
    await pupil.until(/lobby>/);
  }
  await click(button(page, "Open a contest"), page.getByLabel("A second heat"));
  await page.getByText("cannot enter: Holt-Mira").waitFor();
  await page.keyboard.press("Escape");

  await click(button(page, "Classes"), button(page, "Delete its players"));
  await page.getByText("These members of 7B go").waitFor();
  const workbook = await downloaded(page, inDialog(page, "Download its workbook first"));
  const read =
    "import io, sys, zipfile; print(zipfile.ZipFile(io.BytesIO(sys.stdin.buffer.read())).read('xl/sharedStrings.xml'))";
  assert.match(
    execFileSync("python3", ["-c", read], { input: Buffer.from(workbook, "latin1") }).toString(),
    /First wins.*Second place/,
  );
  await click(inDialog(page, "Delete"));
  await said(page, "Players forgotten: 4");
});

scenario(
  "columns can be chosen, lost slips replaced, and no slip is split",
  SMALL_LAPTOP,
  async ({ server, page, requests }) => {
    await page.goto(server.hostLink());
    await click(button(page, "Classes"));
    await preview(
      page,
      Array.from({ length: 33 }, (_, number) => `Red,Pupil,${"abc"[number % 3]}${"x".repeat(number / 3)}`).join("\n"),
    );
    await page.getByText("more than two columns").waitFor();
    await click(page.locator("#column-1"), page.locator("#column-2"), inDialog(page, "Add them"));
    await inDialog(page, "Print 33 slips").waitFor();
    for (const format of ["A4", "Letter"]) {
      await printSlips(page, "Print 33 slips");
      const sheets = execFileSync("pdftotext", ["-", "-"], { input: await page.pdf({ format }) })
        .toString()
        .split("\f");
      const counts = (pattern) => sheets.map((sheet) => sheet.match(pattern)?.length ?? 0);
      assert.deepEqual(counts(/Open /g), counts(/own\./g));
      assert.equal(sheets.join().match(/Password:/g).length, 33);
    }

    // The host's page has another port after the restart.
    await page.goto("about:blank");
    requests.length = 0;
    await server.stop();
    await server.start();
    await page.goto(server.hostLink());
    await click(button(page, "Classes"), button(page, "Print slips"), page.getByLabel("Pupil-a", { exact: true }));
    await click(inDialog(page, "Replace the ticked slips"), inDialog(page, "Make new slips"));
    const [slip] = await printSlips(page, "Print the slip");
    await useSlip(server, slip.slice(1));
  },
);
