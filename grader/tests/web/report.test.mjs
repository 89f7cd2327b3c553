// The class report in Chromium, made from the sample class and one hostile student.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, describe, it } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launchBrowser, openPage } from "./browser.mjs";

const fenkit = process.env.FENKIT ?? assert.fail("Set FENKIT to the program's path.");
const MARKUP = "</script><img src=x onerror=alert(1)><!--";

describe("the class report", () => {
  const folder = mkdtempSync(join(tmpdir(), "fenkit-report-"));
  let browser;
  let page;
  let problems;
  const texts = (selector) => page.locator(selector).allInnerTexts();

  before(async () => {
    const script = fileURLToPath(new URL("../../scripts/sample-class", import.meta.url));
    execFileSync(script, [folder], { stdio: "pipe" });
    const download = join(folder, "submissions");
    writeFileSync(join(download, "<b>zed_9_9_ChessGame.cpp"), `#error ${MARKUP}\n`);
    const gradebook = ["--gradebook", join(folder, "canvas-gradebook.csv")];
    execFileSync(fenkit, ["grade-class", download, "--out", join(folder, "graded"), ...gradebook], {
      stdio: "pipe",
    });
    browser = await launchBrowser();
  });
  beforeEach(async () => {
    const url = pathToFileURL(join(folder, "graded/report.html")).href;
    ({ page, problems } = await openPage(browser, url));
  });
  afterEach(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  after(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });

  it("sums the class up", async () => {
    assert.equal((await texts("#figures dd"))[0], "17");
    const bands = (await texts("#distribution b")).map(Number);
    assert.equal(bands[0], 3);
    assert.equal(bands.reduce((sum, count) => sum + count), 16);
    assert.match((await texts("#pass-rates li"))[3], /castling\s+50%/);
    assert.match((await texts("#mistakes .finding"))[0], /repeated-letter\s*3 students.*brandt/s);
    assert.match((await texts("#golf"))[0], /1\.\s+abaraeze\s+\d+ bytes\s+2\.\s+okonkwomira/);
  });

  it("lists what needs a human look", async () => {
    const [attention] = await texts("#attention");
    assert.match(attention, /novakpetra no files/);
    assert.match(attention, /spacing\s*1\s+imbriecallum\s+joviclena/);
    assert.match(attention, /No regular expression is used\.\s+<b>zed\s+galvãoinês/);
    assert.match(attention, /pryceodile .*ChessGame-1\.cpp/);
  });

  it("sorts by number and filters by mistake", async () => {
    const heading = page.getByRole("button", { name: "Score" });
    await heading.click();
    await heading.click();
    const scores = (await texts("#students tbody b")).map(Number);
    assert.deepEqual(scores, [...scores].sort((one, other) => other - one));
    assert.equal(scores[0], 100);
    await page.fill("#search", "throw-new");
    assert.deepEqual((await texts("#students .student")).sort(), ["eskolavili", "farrokhdara"]);
  });

  it("opens a student's diffs and code by keyboard", async () => {
    await page.locator("#students .student", { hasText: "brandtilka" }).press("Enter");
    assert.match((await texts("#detail"))[0], /w KK -.*Likely cause.*ChessGame::printBoard/s);
    await page.keyboard.press("Escape");
    assert.equal(await page.isVisible("#detail"), false);
  });

  it("shows a student's markup as text", async () => {
    await page.locator("#students .student", { hasText: "<b>zed" }).click();
    assert.ok((await texts("#detail .code"))[0].includes(MARKUP));
    assert.equal(await page.locator("img").count(), 0);
  });

  it("fits a phone", async () => {
    await page.setViewportSize({ width: 360, height: 700 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });
});
