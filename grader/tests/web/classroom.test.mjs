// A lab hour in Chromium: three students, the teacher and the projector, all open at once.
// The tests follow each other. The names are invented.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { launchBrowser, openPage } from "./browser.mjs";
import { fenkit, solution, solutionWith, startRoom } from "./classroom_program.mjs";

const MARKUP = "<img src=x onerror=alert(1)>";
const REPEATS = solutionWith("K?Q?k?q?", "K*Q?k?q?");

/** Waits until a part of a page is visible and has a text. */
function shows(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor();
}

async function typeAtTheTop(page, text) {
  await page.locator("#editor .CodeMirror").click();
  await page.keyboard.press("Control+Home");
  await page.keyboard.type(text);
}

async function upload(page, files) {
  await page.click("#files");
  const chosen = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  await page.setInputFiles("#upload-picker", chosen);
  await shows(page, "#notice", "Took ");
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

describe("the classroom", () => {
  const folder = mkdtempSync(join(tmpdir(), "fenkit-classroom-"));
  const allProblems = [];
  let browser, room, teacher, projector, ada, bo, cy;
  const saved = (name, file) => readFileSync(join(folder, "students", name, file), "utf8");

  async function open(url, options, context) {
    const tabs = context ?? (await browser.newContext(options));
    const { page, problems } = await openPage(tabs, url);
    page.setDefaultTimeout(120_000);
    allProblems.push(problems);
    return page;
  }

  async function joinByQrCode(name, options) {
    const page = await open(`${room.url}#code=${room.code}`, options);
    await page.getByLabel("Your name").fill(name);
    await press(page, "Join");
    await shows(page, "#saved", "Saved");
    return page;
  }

  before(async () => {
    room = await startRoom(folder);
    browser = await launchBrowser();
    teacher = await open(room.teacherLink, { viewport: { width: 1280, height: 720 } });
    await shows(teacher, "#facts", room.code);
    const link = new URL(await teacher.getAttribute("#projector", "href"), room.url);
    projector = await open(link.href, { viewport: { width: 1024, height: 768 } });
  });
  after(async () => {
    await browser?.close();
    await room?.stop();
    rmSync(folder, { recursive: true });
  });

  it("shows the way in, and no key, on the projector", async () => {
    await shows(projector, "#code", room.code);
    assert.ok(await projector.isVisible("#qr canvas"));
    assert.doesNotMatch(projector.url() + teacher.url(), /key/);
  });

  it("lets a student join, edit and check by keyboard alone", async () => {
    ada = await open(room.url, { viewport: { width: 1280, height: 620 } });
    await ada.locator("#code:focus").waitFor();
    await ada.keyboard.type("wrong\n");
    await shows(ada, "#join-problem", "not this room's code");
    await ada.keyboard.press("Control+a");
    await ada.keyboard.type(`${room.code.toLowerCase()}\n`);
    await ada.locator("#name-place input:focus").waitFor();
    await ada.keyboard.type("Ada Lindqvist\n");
    await shows(ada, ".prose", "The steps");
    for (let tabs = 0; (await ada.locator("#editor :focus").count()) === 0; tabs++) {
      assert.ok(tabs < 30);
      await ada.keyboard.press("Tab");
    }
    await ada.keyboard.type("oops here;\n");
    await ada.keyboard.press("Control+Enter");
    await shows(ada, "#verdict h2", "does not compile");
    await shows(ada, "#editor .guilty-word", "oops");
    await shows(projector, "#steps li", /^does not compile1$/);
    await ada.keyboard.press("Escape");
    assert.equal(await ada.locator("#check:focus").count(), 1);
    await ada.keyboard.press("F8");
    await ada.keyboard.type("// ");
    await shows(ada, ".if-old", "Out of date");
    assert.equal(await ada.locator(".guilty").count(), 0);
    await ada.keyboard.press("Control+z");
    await ada.locator("#editor .guilty").waitFor();
    assert.equal(await ada.isVisible("#result-panel .if-old"), false);
  });

  it("answers several students at once, with the difference marked", async () => {
    const tablet = { viewport: { width: 768, height: 1024 }, hasTouch: true, colorScheme: "dark" };
    [bo, cy] = await Promise.all([joinByQrCode("Bo Tanaka", tablet), joinByQrCode(MARKUP)]);
    const signed = { ...REPEATS, "ChessGame.cpp": `// By Bo Tanaka\n${REPEATS["ChessGame.cpp"]}` };
    const printsMarkup = solutionWith('". "', `"${MARKUP}"`);
    await Promise.all([upload(ada, REPEATS), upload(bo, signed), upload(cy, printsMarkup)]);
    await Promise.all([ada, bo, cy].map((page) => page.click("#check")));
    await Promise.all([ada, bo].map((page) => shows(page, "#verdict h3", "Next: castling")));
    assert.equal(await bo.locator(".input mark").first().innerText(), "KK");
    await shows(cy, ".actual", MARKUP);
    const sides = [".expected", ".actual"].map((side) => cy.locator(`${side} mark`).first());
    const [expected, actual] = await Promise.all(sides.map((side) => side.boundingBox()));
    assert.ok(expected.y === actual.y && expected.x < actual.x);
    assert.equal(await bo.evaluate(() => document.documentElement.scrollWidth), 768);
  });

  it("shows the room without names, and the teacher with them", async () => {
    await shows(projector, "#steps li", /^castling2$/);
    await shows(projector, "#obstacles li:first-child", /2 students.*w KK -.*twice/s);
    assert.doesNotMatch(await projector.content(), /Lindqvist|Tanaka|onerror/);
    await shows(teacher, "#students tr", /onerror.*board/s);
    await press(teacher, MARKUP);
    await shows(teacher, "#verdict .actual", MARKUP);
    await press(teacher, "Bo Tanaka");
    await shows(teacher, "#viewer", "By Bo Tanaka");
    await press(teacher, "Show on the projector");
    await shows(projector, "#shown", "K*Q?k?q?");
    assert.doesNotMatch(await projector.content(), /Tanaka/);
    await press(teacher, "Take the code off the projector");
    await shows(projector, "#progress", "Where we are");
    for (const page of [teacher, projector, cy]) {
      assert.equal(await page.locator("img").count(), 0);
    }
  });

  it("gives hints, a run and the line to look at", async () => {
    await ada.click("#hint");
    await shows(ada, ".hint", "Hint 1 of 3");
    await ada.click("#hint");
    await shows(ada, ".hint", "Hint 2 of 3");
    await press(ada, "Run");
    await ada.fill("#run-input", "8/8/8/8/8/8/8/K6k b - -");
    await press(ada, "Run it");
    await shows(ada, ".output", /K \. \. \. \. \. \. k\nIt is black's move/);
    await ada.click("#where");
    await shows(ada, ".finding", "takes you from");
    await shows(ada, "#editor .guilty", "K*Q?k?q?");
    assert.doesNotMatch(await ada.content(), /K\?Q\?k\?q\?/);
  });

  it("resets a file, brings it back, and packs what was checked", async () => {
    await upload(cy, { "ChessGame.cpp": solution("ChessGame.cpp") });
    await cy.locator("#file-tabs .tab").first().click();
    await cy.click("#files");
    await press(cy, "Reset ChessGame.cpp");
    await press(cy, "Reset");
    await shows(cy, "#editor", "TODO");
    await cy.click("#files");
    await cy.getByRole("button", { name: "Bring back" }).first().click();
    await shows(cy, "#notice", "is back");
    await cy.click("#files");
    const [download] = await Promise.all([cy.waitForEvent("download"), cy.click("#download")]);
    await shows(cy, "#verdict h2", "100 of 100");
    const zip = join(folder, download.suggestedFilename());
    await download.saveAs(zip);
    assert.equal(JSON.parse(execFileSync(fenkit, ["check", "--json", "--dir", zip])).score, 100);
  });

  it("keeps work through a reload and a dropped connection", async () => {
    await ada.locator("#file-tabs .tab").first().click();
    await typeAtTheTop(ada, "// one\n");
    await ada.reload();
    await shows(ada, "#editor", "// one");
    await shows(ada, "#saved", /^Saved/);
    await press(ada, "Result");
    await shows(ada, ".if-old", "Out of date");
    await ada.context().setOffline(true);
    await typeAtTheTop(ada, "// two\n");
    await shows(ada, "#saved", "Not saved");
    await ada.context().setOffline(false);
    await shows(ada, "#saved", /^Saved/);
    assert.match(saved("Ada Lindqvist", "ChessGame.cpp"), /^\/\/ two\n\/\/ one\n/);
  });

  it("keeps work through a killed server and a closed tab", async () => {
    const loggedBefore = allProblems.map((problems) => problems.length);
    await room.stop("SIGKILL");
    await typeAtTheTop(ada, "// three\n");
    await shows(ada, "#trouble", "This browser keeps your changes");
    await shows(projector, "#trouble", "not live");
    await ada.close();
    room = await startRoom(folder, ["--port", room.port]);
    ada = await open(room.url, {}, ada.context());
    await shows(ada, "#editor", "// three");
    await shows(ada, "#saved", /^Saved/);
    assert.match(saved("Ada Lindqvist", "ChessGame.cpp"), /^\/\/ three\n\/\/ two\n/);
    await shows(projector, "#steps li", /^done1$/);
    // Which network error a request gets depends on how far it had come when the server died.
    allProblems.forEach((problems, page) => {
      const meanwhile = problems.splice(loggedBefore[page] ?? 0);
      problems.push(...meanwhile.filter((problem) => !problem.includes("net::ERR_")));
    });
  });

  it("follows another device, and keeps both versions when they clash", async () => {
    await ada.click("#account");
    const other = await open(await ada.getByLabel("Private link").inputValue());
    await ada.keyboard.press("Escape");
    await other.locator("#file-tabs .tab").first().click();
    await typeAtTheTop(other, "// four\n");
    await shows(ada, "#editor", "// four");
    await other.context().setOffline(true);
    await typeAtTheTop(other, "// there\n");
    await typeAtTheTop(ada, "// here\n");
    await shows(ada, "#saved", /^Saved/);
    await other.context().setOffline(false);
    await press(other, "Use that version");
    await shows(other, "#editor", "// here");
    assert.match(saved("Ada Lindqvist", "ChessGame.cpp"), /^\/\/ here\n\/\/ four/);
    const files = readdirSync(join(folder, "students/Ada Lindqvist"));
    assert.ok(files.some((file) => saved("Ada Lindqvist", file).startsWith("// there\n")));
    await other.close();
  });

  it("lets the teacher issue a link, remove a student and close the room", async () => {
    await press(teacher, "New private link");
    await press(teacher, "Make it");
    const link = await teacher.getByLabel("Private link").inputValue();
    await press(teacher, "Close");
    await shows(bo, "#trouble", "Ask the teacher for a new one");
    await bo.goto(link);
    await bo.locator("#trouble").waitFor({ state: "hidden" });
    await press(bo, "Result");
    await shows(bo, "#verdict", "Next: castling");

    await press(teacher, MARKUP);
    await shows(teacher, "#student-name", MARKUP);
    await press(teacher, "Remove");
    await teacher.locator("dialog .primary").click();
    await shows(projector, "#count", "2 students");
    await press(teacher, "Close the room");
    await press(teacher, "Close it");
    await shows(ada, "#trouble", "closed the room");
    await shows(projector, "#closed", "closed");
    assert.deepEqual(readdirSync(join(folder, "students")).sort(), ["Ada Lindqvist", "Bo Tanaka"]);
  });

  it("threw nothing, and asked no other host", () => {
    // The browser logs each refusal, and each request while it is offline.
    const expected = /status of 40[13]|net::ERR_INTERNET_DISCONNECTED/;
    assert.deepEqual(allProblems.flat().filter((problem) => !expected.test(problem)), []);
  });
});
