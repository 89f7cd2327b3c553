// The class report in Chromium, on screen and on paper.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, beforeEach, describe, it } from "node:test";
import { launchBrowser, openPage } from "./browser.mjs";
import {
  CROWD,
  LONG_NAME,
  MARKUP,
  gradeClassThatDoesNotCompile,
  gradeMixedClass,
  gradeSampleClass,
} from "./report_classes.mjs";

const canReadPdf = !spawnSync("pdftotext").error;
const onPaper = { skip: !canReadPdf && "It needs pdftotext." };
const GRADED = CROWD + 9;

describe("the class report", () => {
  const folder = mkdtempSync(join(tmpdir(), "fenkit-report-"));
  let browser;
  let mixed;
  let page;
  let problems;
  const texts = (selector) => page.locator(selector).allInnerTexts();
  const text = async (selector) => (await texts(selector)).join("\n");
  const finding = (heading) => text(`#attention .finding:has(h3:has-text("${heading}"))`);
  const recordOf = (id) => mixed.submissions.find((each) => each.id === id);

  async function open(name) {
    await page.locator("#students .student", { hasText: name }).click();
    await page.waitForSelector("#detail");
  }

  async function printedPages() {
    const input = await page.pdf({ format: "A4" });
    const all = execFileSync("pdftotext", ["-layout", "-", "-"], { input, encoding: "utf8" });
    return all.split("\f").slice(0, -1);
  }

  before(async () => {
    mixed = gradeMixedClass(join(folder, "mixed"));
    browser = await launchBrowser();
  });
  beforeEach(async () => {
    ({ page, problems } = await openPage(browser, mixed.url));
  });
  afterEach(async () => {
    await page.close();
    assert.deepEqual(problems, []);
  });
  after(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });

  it("gives figures that say of whom they are", async () => {
    const scores = mixed.submissions.filter(({ status }) => status !== "no_files");
    const mean = scores.reduce((sum, { score }) => sum + score, 0) / GRADED;
    const figures = await texts("#figures dd");
    assert.equal(figures[0], `${GRADED + 1}\n1 not graded`);
    assert.equal(figures[2], `${(Math.round(mean * 10) / 10).toFixed(1)}\nof the ${GRADED} graded`);
    const bands = (await texts("#distribution b")).map(Number);
    // Four of those with full marks have an error only in a function that nothing calls.
    assert.deepEqual([bands[0], bands.reduce((sum, count) => sum + count)], [CROWD + 6, GRADED]);
    assert.equal((await texts("#pass-rates b"))[0], `${GRADED - 1} of ${GRADED}`);
  });

  it("lists what needs a human look", async () => {
    assert.match(await finding("Not graded"), /Baker.* \(no files\)/);
    assert.match(await finding("Does not compile"), /Zed[^]*Núñez[^]*Smith/);
    assert.match(await finding("Untouched stubs"), /Ahmed/);
    assert.doesNotMatch(await page.textContent("#mistakes"), /Ahmed/);
  });

  it("keeps sets of copies apart, and shows an earlier term's beside this one's", async () => {
    assert.match(await finding("Possible copies"), /reason to look.* 1 earlier submission/);
    assert.equal(await page.locator("#attention .copies").count(), 2);
    await page.locator(".copies:has-text('olduser in last-term') .compare").click();
    await page.waitForSelector("#detail");
    const [own, earlier] = await texts("#detail .code");
    assert.ok(own.includes("var size") && earlier.includes("var count"));
  });

  it("explains a shared mistake in general, with code as code", async () => {
    await page.emulateMedia({ media: "print" }); // Nothing is folded.
    const shared = await text("#mistakes .finding:has-text('Smith') p.soft");
    assert.match(shared, /has no …/);
    assert.doesNotMatch(shared, /toUpperCase|isEmpty/);
    assert.match(await text("#mistakes"), /A std::vector has no add\(\)/);
    assert.ok((await texts("#mistakes code")).includes("var"));
    assert.doesNotMatch(await text("#mistakes"), /`/);
    await open("Núñez");
    assert.ok((await texts("#detail .cause code")).includes("var"));
  });

  it("says why a student got their grade", async () => {
    const { score, final, steps } = recordOf("101");
    await open("Marsh");
    const sum = RegExp(`${score}/100[^]*1 day late[^]*\\+2\\.5[^]*${final}/100[^]*/20`);
    assert.match(await text("#detail .sum"), sum);
    assert.match(await text("#detail .comment"), /Neat comments/);
    const failed = steps.filter(({ status }) => status === "failed");
    const blocks = await texts("#detail .step");
    assert.ok(failed.flatMap(({ mistakes }) => mistakes).length >= 6);
    failed.forEach((step, index) => {
      const [bad, all] = [step.cases_total - step.cases_passed, step.cases_total];
      const count = `${bad.toLocaleString("en")} of ${all.toLocaleString("en")} cases failed`;
      const heading = `${step.name}: ${step.score} of`;
      for (const part of [heading, count, step.working, ...step.mistakes]) {
        assert.ok(blocks[index].includes(part), `${part} in ${blocks[index]}`);
      }
    });
  });

  it("does not count extra credit that was not earned as lost points", async () => {
    await open("Vik");
    const under = (heading) => text(`#detail section:has(> h2:has-text("${heading}")) h3`);
    assert.match(await under("Extra credit that was not earned"), /^ascii-art: 0 of 10/);
    assert.equal(await under("Where points were lost"), "");
  });

  it("finds those who are meant", async () => {
    for (const [query, meant] of [
      ["late", ["Marsh"]],
      ["Jose", ["Núñez"]],
      ["nunez jo", ["Núñez"]],
      ["John Smith", ["Smith", "Smith"]],
      ["smithjohn", ["Smith", "Smith"]],
      ["Ed", ["Baker"]],
      ["103", ["Smith"]],
      ["no files", ["Baker"]],
      ["arsh", ["Marsh"]],
      [recordOf("101").steps.flatMap(({ mistakes }) => mistakes)[0], ["Marsh"]],
      ["login107x", ["Baker"]],
      ["untouched stubs", ["Ahmed"]],
      ["nobody", []],
    ]) {
      await page.fill("#search", query);
      const found = await texts("#students .student");
      assert.equal(found.length, meant.length, `${query} finds ${found}`);
      meant.forEach((name, index) => assert.ok(found[index].includes(name), query));
      assert.match(await text("#found"), RegExp(`finds ${meant.length} of`));
    }
  });

  it("tells namesakes and long names apart", async () => {
    const names = await texts("#students .student");
    assert.equal(new Set(names).size, GRADED + 1);
    assert.ok(names.some((name) => /Smith.*\(102\)/.test(name)));
    const isCut = (cell) => cell.scrollWidth > cell.clientWidth;
    const cell = page.locator("#students th", { hasText: LONG_NAME }).first();
    assert.equal(await cell.evaluate(isCut), false);
  });

  it("sorts by number, and keeps its headings in sight", async () => {
    const heading = page.getByRole("button", { name: "Score" });
    await heading.click();
    await heading.click();
    const scores = (await texts("#students tbody td:nth-of-type(3)")).map(Number);
    assert.deepEqual(scores, [...scores].sort((one, other) => other - one));
    assert.equal(scores[0], 100);
    for (const width of [1280, 900]) {
      await page.setViewportSize({ width, height: 720 });
      await page.locator("#students tbody tr").nth(CROWD).scrollIntoViewIfNeeded();
      const { y } = await heading.boundingBox();
      assert.ok(y >= 0 && y < 720, `The headings are at ${y}.`);
    }
  });

  it("is worked by keyboard, and by Back", async () => {
    await page.keyboard.press("/");
    await page.keyboard.type("faye\n");
    await page.waitForSelector("#detail-name:has-text('Marsh')");
    await page.reload();
    await page.waitForSelector("#detail-name:has-text('Marsh')");
    await page.keyboard.press("Escape");
    await page.fill("#search", "");
    await open("Smith, John (103)");
    await page.goBack();
    await page.waitForSelector("#overview");
    const { y } = await page.locator(".student:focus").boundingBox();
    assert.ok(y >= 0 && y < 720, "The row is in sight again.");
  });

  it("prints all of the class on upright A4", onPaper, async () => {
    const pages = await printedPages();
    const withRows = pages.filter((each) => /Crowd\d+, Kim +(Friday|Tuesday)/.test(each));
    assert.ok(withRows.length > 1);
    for (const heading of ["Status", ...recordOf("101").steps.map(({ name }) => name)]) {
      assert.ok(withRows.every((each) => each.includes(heading)), heading);
    }
    const all = pages.join("");
    assert.equal(all.match(/Crowd\d+, Kim .*graded( +\d+){8}( +[\d–]){3}$/gm).length, CROWD);
    assert.equal(all.match(/Crowd69/g).length, 2, "in the table and among the copies");
    assert.doesNotMatch(all, /\d+ more\b/);
  });

  it("prints all of one student once, and no one else", onPaper, async () => {
    await open("Núñez");
    assert.match(await text("#detail"), /olduser/);
    assert.doesNotMatch((await printedPages()).join(""), /olduser/);
    await page.goBack();
    await open("Marsh");
    const all = (await printedPages()).join("").replace(/\s+/g, " ");
    for (const part of ["Final grade", "client: ", "Its end.", "The last line of the file."]) {
      assert.equal(all.split(part).length, 2, part);
    }
    assert.doesNotMatch(all, /Crowd/);
  });

  it("shows a student's markup as text", async () => {
    await open("<b>Zed");
    assert.ok((await text("#detail .code")).includes(MARKUP));
    assert.equal(await page.locator("img").count(), 0);
  });

  it("fits a phone", async () => {
    await page.setViewportSize({ width: 320, height: 700 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    assert.ok((await page.locator("#pass-rates .bar").first().boundingBox()).width > 100);
    await open("Marsh");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  });

  it("has a skip link, a dark theme, and bars in high contrast", async () => {
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    assert.equal(await page.locator("#students:focus").count(), 1);
    const colorOf = (selector) =>
      page.locator(selector).first().evaluate((each) => getComputedStyle(each).backgroundColor);
    const light = await colorOf("section");
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await colorOf("section"), light);
    await page.emulateMedia({ forcedColors: "active" });
    assert.notEqual(await colorOf(".bar"), await colorOf("section"));
  });

  it("lists a class where nothing compiles, and who is one line from 100", async () => {
    await page.goto(gradeClassThatDoesNotCompile(join(folder, "broken")).url);
    assert.match(await finding("Does not compile"), /Nothing compiles[^]*Ito[^]*Oak/);
    const mend = /one line from 100 \(credited\)[^]*ChessGame.cpp:\d+\n- (printRank.*)\n\+ \1;/;
    assert.match(await finding("Small fixes"), mend);
    await open("Ito");
    assert.match(await text("#detail"), mend);
    assert.equal((await text("#detail .mended")).trim(), "printRank(ranks.next())");
    assert.match(await text("#detail .cause"), /semicolon/);
    assert.equal(await page.locator("#mistakes .finding").count(), 1);
  });

  it("shows the sample class's one copy, its pair and its golf", async () => {
    await page.goto(gradeSampleClass(join(folder, "sample")));
    assert.deepEqual(await texts(".copies .student"), ["Imbrie, Callum", "Jovic, Lena"]);
    assert.match(await finding("worth a check"), /ChessGame_fixed\.cpp/);
    assert.match(await text("#golf"), /1\.\s+Abara, Eze\s+\d+ bytes\s+2\.\s+Okonkwo, Mira/);
    assert.match(await finding("No grade yet"), /a mark for style[^]*Ravn/);
    assert.match(await finding("Gradebook"), /Farrokh.*kept 0\.00/);
    await open("Quill");
    assert.match(await text("#detail"), /The grade is for the work of Okonkwo/);
  });
});
