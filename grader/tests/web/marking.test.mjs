// Marking by hand in Chromium: mark, save, run again, and read the feedback.
import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import {
  appendFileSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before, describe, it } from "node:test";
import { launchBrowser, openPage } from "./browser.mjs";
import { MARKUP, gradeAgain, gradeClassToMark } from "./report_classes.mjs";

// The tests are one marker's afternoon, so they share a page and run in order.
describe("marking by hand", () => {
  const folder = mkdtempSync(join(tmpdir(), "fenkit-marking-"));
  const REMARK = `Say "why", not what; ${MARKUP}`;
  let browser;
  let url;
  let page;
  let problems;
  const text = async (selector) => (await page.locator(selector).allInnerTexts()).join("\n");
  const shows = (selector, part) => page.waitForSelector(`${selector}:has-text("${part}")`);
  const graded = (name) => readFileSync(join(folder, "graded", name), "utf8");
  const finals = () =>
    JSON.parse(graded("results.json"))
      .submissions.map(({ id, final }) => `${id}=${final}`)
      .sort()
      .join(" ");

  async function press(...keys) {
    for (const key of keys) {
      await page.keyboard.press(key);
    }
  }

  async function find(query) {
    await page.goto(url);
    await page.fill("#search", query);
    await page.press("#search", "Enter");
    await page.waitForSelector("#detail");
  }

  async function save() {
    const [download] = await Promise.all([page.waitForEvent("download"), press("Control+s")]);
    await download.saveAs(join(folder, download.suggestedFilename()));
    return readFileSync(join(folder, download.suggestedFilename()), "utf8");
  }

  before(async () => {
    ({ url } = gradeClassToMark(folder));
    mkdirSync(join(folder, "grader"));
    symlinkSync(process.env.FENKIT, join(folder, "grader/fenkit"));
    browser = await launchBrowser();
    ({ page, problems } = await openPage(browser, url));
  });
  afterEach(() => assert.deepEqual(problems, []));
  after(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });

  it("finds the exact name first, and those who handed in nothing", async () => {
    await find("Ann Lee");
    assert.equal(await text("#detail-name"), "Lee, Ann");
    await find("nobody");
    assert.match(await text(".facts"), /handed in nothing/);
  });

  it("shows the work that counted, and a grade by hand as settled", async () => {
    await find("Fox");
    assert.match(await text("#detail"), /work of Lee, Ann[^]*Score\s+100\/100[^]*regex_match/);
    await find("Java");
    assert.match(await text("#detail"), /settled by hand[^]*a`b`c\.java/);
    assert.doesNotMatch(await page.textContent("#attention"), /Not graded/);
  });

  it("takes one section's marks and comments by keyboard, and keeps them", async () => {
    assert.equal(finals(), "101=null 102=null 103=null 105=null 106=70");
    await page.goto(url);
    await page.fill("#marker", "Zoé T");
    await page.selectOption("#marking-section", "Friday");
    await shows("#marked", "0 of 2 marked");
    await page.press("#next-unmarked", "Enter");
    await shows("#detail-name", "Lee, Ann B");
    await page.keyboard.type("11\n");
    assert.equal(await page.locator(".mark[aria-invalid=true]:focus").count(), 1);
    await press("Backspace", "Backspace");
    await page.keyboard.type("7,5\n9");
    await press("Tab");
    await page.keyboard.type("=Well done.");
    await press("Tab", "Enter", "ArrowDown", "Enter");
    await page.keyboard.type(REMARK);

    await page.reload();
    await shows("#unsaved", "1 student not saved");
    assert.equal(await page.inputValue(".remark textarea"), REMARK);
    assert.equal(await page.inputValue(".mark >> nth=0"), "7,5");
    await page.press(".mark >> nth=1", "Enter");
    await shows("#detail-name", "-Roe");
  });

  it("offers earlier comments and the review's remarks", async () => {
    await page.click(".code > span >> nth=2");
    await page.keyboard.type("why");
    await press("Tab", "Enter");
    assert.equal(await page.inputValue(".remark textarea"), REMARK);
    await page.click(".offered button >> nth=0");
    await press("Enter", "Escape");
    await page.keyboard.type("0\n10\n");
    await shows("#marked", "2 of 2 marked");
    assert.equal(await page.locator("#save-marks:focus").count(), 1);
  });

  it("saves a file that the page's own command takes in", async () => {
    const csv = await save();
    assert.match(csv, /"101","Lee, Ann B",7\.5,9,"'=Well done\./);
    assert.match(csv, /"103","'-Roe, Cy",0,10,/);
    await shows("#unsaved", "Nothing unsaved");
    const command = await text("#saved pre");
    assert.match(command, /--adjustments marks-zoé-t\.csv$/);
    execSync(command, { cwd: folder, stdio: "pipe" });

    assert.equal(finals(), "101=101.5 102=null 103=95 105=null 106=70");
    const feedback = graded("feedback/leeannb_101.txt");
    assert.match(feedback, /design, 7\.5 of 10[^]*style, 9 of 10[^]*\n {2}=Well done\.\n/);
    const line = graded("submissions/leeannb_101/ChessGame.cpp").split("\n")[1];
    assert.ok(feedback.includes(`ChessGame.cpp:2:  ${line}\n    ^ ${REMARK}\n`), feedback);
    assert.equal(graded("feedback/roecy_103.txt").match(/^ {4}\^ /gm).length, 2);
  });

  it("keeps the marks across a new report, and shows the files that have changed", async () => {
    appendFileSync(join(folder, "download/leeannb_101_1010_ChessGame.cpp"), "// Later.\n");
    const { submissions } = gradeAgain(folder, ["--adjustments", "marks-zoé-t.csv"]);
    assert.match(submissions.find(({ id }) => id === "101").doubts.join(), /changed since/);
    await find("Ann B Lee");
    await shows("#marked", "1 of 2 marked");
    assert.equal(await page.locator(".remark:not(.offered)").count(), 1);
    await page.click("button:has-text('The marks still hold')");
    await shows("#marked", "2 of 2 marked");
    await save();
    const again = gradeAgain(folder, ["--adjustments", "marks-zoé-t.csv"]).submissions;
    assert.deepEqual(again.find(({ id }) => id === "101").doubts, []);
  });

  it("shows another reader the marks and comments, as text", async () => {
    const other = await openPage(browser, `${url}#student/leeannb_101`);
    assert.equal(await other.page.inputValue(".mark >> nth=0"), "7.5");
    assert.equal(await other.page.innerText(".remark:not(.offered)"), REMARK);
    assert.equal(await other.page.locator("img").count(), 0);
    assert.deepEqual(other.problems, []);
  });

  it("loses none of a marker's file when they go on in another browser", async () => {
    const earlier = readFileSync(join(folder, "marks-zoé-t.csv"), "utf8");
    ({ page, problems } = await openPage(browser, url));
    await page.fill("#marker", "Zoé T");
    await page.press("#next-unmarked", "Enter");
    await page.keyboard.type("5\n5");
    const rows = (await save()).split("\r\n");
    assert.equal(rows.filter((row) => !row.startsWith('"102"')).join("\r\n"), earlier);
    gradeAgain(folder, []);
    assert.equal(finals(), "101=101.5 102=95 103=95 105=95 106=70");
  });

  it("keeps what was typed into a marker's file by hand", async () => {
    writeFileSync(join(folder, "marks-zoé-t.csv"), 'id,add\n103,"-2,5"\n');
    gradeAgain(folder, []);
    ({ page, problems } = await openPage(browser, url));
    await page.fill("#marker", "Zoé T");
    await page.press("#next-unmarked", "Enter");
    await page.keyboard.type("5\n5");
    assert.match(await save(), /,add,comment,[^]*"103",.*,"-2,5",/);
  });
});
