// A lab hour in a browser: three students, the teacher and the projector, all open at once.
// The tests follow each other. The names are invented.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, describe, it } from "node:test";
import { isFirefox, launchBrowser, openPage } from "./browser.mjs";
import { fenkit, solution, solutionWith, startRoom } from "./classroom_program.mjs";
import { unreliableConnection } from "./connection.mjs";

const MARKUP = "<img src=x onerror=alert(1)>";
const REPEATS = solutionWith("K?Q?k?q?", "K*Q?k?q?");

/** Waits until a part of a page is visible and has a text. */
function shows(page, selector, text) {
  return page.locator(selector).filter({ hasText: text }).first().waitFor();
}

async function typeAtTheTop(page, text) {
  await page.bringToFront(); // Firefox tells a window in the background of no change of focus.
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

/** Calls `use` with the CodeMirror in a part of a page. */
function withEditor(page, selector, use) {
  return page.evaluate(`(${use})(document.querySelector("${selector} .CodeMirror").CodeMirror)`);
}

function textIn(page, selector = "#editor") {
  return withEditor(page, selector, (view) => view.getValue());
}

/** The editor draws only the lines in view, and a mark may have scrolled it. */
function editorHas(page, text) {
  const has = (part) =>
    document.querySelector("#editor .CodeMirror")?.CodeMirror.getValue().includes(part);
  return page.waitForFunction(has, text);
}

/** Is its middle on the screen, with nothing over it? */
function isInView(page, selector) {
  return page
    .locator(selector)
    .first()
    .evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
}

async function bringBack(page, description) {
  await page.click("#files");
  await page.locator("#copies li", { hasText: description }).first().locator("button").click();
  await shows(page, "#notice", "is back");
}

describe("the classroom", () => {
  const folder = mkdtempSync(join(tmpdir(), "fenkit-classroom-"));
  const allProblems = [];
  let browser, room, teacher, projector, ada, bo, cy, adasConnection;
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

  async function downloadedZip(page) {
    const zip = join(folder, "submission.zip");
    // Firefox's driver tells of no download, so that browser is told to save into the folder.
    const saving = isFirefox ? null : page.waitForEvent("download");
    await page.click("#download");
    const download = await saving;
    await download?.saveAs(join(folder, download.suggestedFilename()));
    await shows(page, "#notice", "submission.zip has");
    return zip;
  }

  before(async () => {
    room = await startRoom(folder);
    browser = await launchBrowser(folder);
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
    adasConnection = await unreliableConnection(room.url);
    ada = await open(adasConnection.url, { viewport: { width: 1280, height: 620 } });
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
    await ada.keyboard.type("boolean oops;\n");
    await ada.keyboard.press("Control+Enter");
    await shows(ada, "#verdict h2", "does not compile");
    await shows(ada, "#editor .guilty-word", "boolean");
    await shows(ada, "#editor .line-note", "The C++ type is bool");
    assert.equal(await ada.locator("#verdict .failure").count(), 1);
    await shows(projector, "#steps li", /^does not compile1$/);
    await ada.keyboard.press("Escape");
    assert.equal(await ada.locator("#check:focus").count(), 1);
    await ada.keyboard.press("Tab");
    await ada.keyboard.press("Enter");
    assert.equal(await ada.locator("#editor :focus").count(), 1);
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
    await press(teacher, "Show it");
    await shows(projector, "#shown", "K*Q?k?q?");
    assert.doesNotMatch(await projector.content(), /Tanaka/);
    await press(teacher, "Take the code off the projector");
    await shows(projector, "#progress", "Where we are");
    for (const page of [teacher, projector, cy]) {
      assert.equal(await page.locator("img").count(), 0);
    }
  });

  it("keeps the teacher's selection and view, and projects what the preview had", async () => {
    await bo.locator("#file-tabs .tab").first().click();
    const selected = await withEditor(teacher, "#viewer", (view) => {
      view.setSelection({ line: 30, ch: 0 }, { line: 43, ch: 0 });
      view.scrollTo(0, view.heightAtLine(29, "local"));
      return view.getSelection();
    });
    const topLine = (view) =>
      view.getLine(view.lineAtHeight(view.getScrollInfo().top + 5, "local"));
    const top = await withEditor(teacher, "#viewer", topLine);
    await typeAtTheTop(bo, "// a\n// b\n");
    await teacher.waitForFunction(() =>
      document.querySelector("#viewer .CodeMirror").CodeMirror.getValue().includes("// a\n// b\n"),
    );
    await withEditor(bo, "#editor", (view) => view.replaceRange(" ", { line: 35, ch: 0 }));
    await shows(teacher, "#held", "has typed since");
    assert.equal(await withEditor(teacher, "#viewer", (view) => view.getSelection()), selected);
    assert.equal(await withEditor(teacher, "#viewer", topLine), top);

    await press(teacher, "Show on the projector");
    const preview = await teacher.locator("dialog textarea").inputValue();
    const squeezed = (text) => text.replace(/\/\/.*|\s/g, "");
    assert.equal(squeezed(preview), squeezed(selected));
    assert.equal(await projector.isVisible("#shown"), false);
    const edited = Array.from({ length: 13 }, (_, i) => `edited(${i}); ${"long ".repeat(15)}`);
    await teacher.fill("dialog textarea", edited.join("\n"));
    await press(teacher, "Show it");
    await shows(projector, "#shown", "edited(12)");
    assert.equal(await textIn(projector, "#shown"), edited.join("\n"));
    assert.ok(await projector.$eval("#shown", (box) => box.scrollHeight <= box.clientHeight));
    await shows(teacher, "#projected", /Bo Tanaka.*edited\(0\)/s);
    await press(teacher, "Take the code off the projector");
    await teacher.locator("#projected").waitFor({ state: "hidden" });
  });

  it("opens a name pressed while the list changes, and finds José as jose", async () => {
    const name = await teacher.getByRole("button", { name: "Ada Lindqvist" }).boundingBox();
    await teacher.mouse.move(name.x + 5, name.y + 5);
    await teacher.mouse.down();
    await room.join("José Núñez");
    await shows(teacher, "#facts", "4 students");
    await teacher.mouse.up();
    await shows(teacher, "#student-name", "Ada Lindqvist");
    await teacher.fill("#search", "jose");
    assert.equal(await teacher.locator("#students button:visible").innerText(), "José Núñez");
    await teacher.fill("#search", "");
  });

  it("shows the failing case and the code at 390 px, to the student and the teacher", async () => {
    const phone = { width: 390, height: 664 };
    await Promise.all([bo, teacher].map((page) => page.setViewportSize(phone)));
    await bo.click("#check");
    await bo.locator("#result-panel:not(.old) .failure").first().waitFor();
    await press(teacher, "All students");
    await press(teacher, "Bo Tanaka");
    await shows(teacher, "#student-name", "Bo Tanaka");
    for (const [page, code] of [[bo, "#editor"], [teacher, "#viewer"]]) {
      assert.ok(await isInView(page, "#verdict .input"));
      assert.ok(await isInView(page, code));
      assert.ok((await page.locator(code).boundingBox()).height > 200);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
      await page.setViewportSize({ width: 1280, height: 720 });
    }
  });

  it("gives hints, a run and the line to look at", async () => {
    await ada.click("#hint");
    await shows(ada, ".hint", "Hint 1 of 3");
    await ada.click("#hint");
    await shows(ada, ".hint", "Hint 2 of 3");
    await ada.reload();
    await press(ada, "Result");
    await shows(ada, ".hint", "Hint 2 of 3");
    await press(ada, "Run");
    await ada.fill("#run-input", "8/8/8/8/8/8/8/K6k b - -");
    await press(ada, "Run it");
    await shows(ada, ".output", /K \. \. \. \. \. \. k\nIt is black's move/);
    await press(ada, "Result");
    await ada.click(".offer button");
    await shows(ada, ".finding", "takes you from");
    await shows(ada, "#editor .guilty", "K*Q?k?q?");
    assert.doesNotMatch(await ada.content(), /K\?Q\?k\?q\?|grader\/fenkit/);
  });

  it("reviews code that does not pass yet", async () => {
    await ada.click("#review");
    await shows(ada, ".finding", /^Review.*C\+\+/);
  });

  it("leads through the warm-ups, which leave the assignment as it was", async () => {
    const before = await bo.innerText("#verdict h2");
    await press(bo, "Start with the warm-ups");
    await shows(bo, "#verdict", /0 of 11 done.*Next: strings.*Not started/s);
    await bo.click("#hint");
    await shows(bo, ".hint", "Indices start at 0");
    const solved = JSON.stringify(solution("practice/01_strings.cpp"));
    await withEditor(bo, "#editor", `(view) => view.setValue(${solved})`);
    await bo.click("#check");
    await shows(bo, "#verdict", /1 of 11 done.*Next: references/s);
    await shows(bo, "#editor", "addExcitement");
    assert.match(saved("Bo Tanaka", "practice/01_strings.cpp"), /to_string\(age\);/);
    await press(bo, "Go to the assignment");
    await shows(bo, "#title", "ChessGame");
    await press(bo, "Result");
    assert.equal(await bo.innerText("#verdict h2"), before);
    assert.equal(await bo.isVisible("#result-panel .if-old"), false);
  });

  it("resets a file, brings it back, and packs what was checked", async () => {
    await upload(cy, { "ChessGame.cpp": solution("ChessGame.cpp") });
    await cy.locator("#file-tabs .tab").first().click();
    await cy.click("#files");
    await press(cy, "Reset ChessGame.cpp");
    await press(cy, "Reset");
    await shows(cy, "#editor", "TODO");
    await bringBack(cy, "before it was replaced");
    await cy.click("#files");
    const zip = await downloadedZip(cy);
    await shows(cy, "#verdict h2", "100 of 100");
    assert.equal(JSON.parse(execFileSync(fenkit, ["check", "--json", "--dir", zip])).score, 100);
  });

  it("brings back what was checked, and what one key deleted while offline", async () => {
    await ada.locator("#file-tabs .tab").first().click();
    const checked = await textIn(ada);
    adasConnection.losing = "requests";
    await typeAtTheTop(ada, "// unsent\n");
    await ada.keyboard.press("Control+a");
    await ada.keyboard.type("c");
    await shows(ada, "#saved", "Not saved");
    await ada.click("#check");
    await shows(ada, "#notice", "cannot be reached");
    adasConnection.losing = "";
    await shows(ada, "#saved", /^Saved/);
    await ada.locator("#notice:empty").waitFor({ state: "attached" });
    await ada.reload();
    await bringBack(ada, "before an edit");
    assert.equal(await textIn(ada), `// unsent\n${checked}`);
    await bringBack(ada, /checked: \d+ of 100/);
    assert.equal(await textIn(ada), checked);
  });

  it("names a file that is too large, saves the others, and resets it", async () => {
    await press(cy, "ChessGame.hpp");
    await withEditor(cy, "#editor", (view) => view.setValue("// 9 more\n".repeat(65_000)));
    await shows(cy, "#trouble", "ChessGame.hpp is too large");
    await press(cy, "InvalidFenException.hpp");
    await typeAtTheTop(cy, "// small\n");
    await press(cy, "ChessGame.hpp");
    await cy.click("#files");
    await press(cy, "Reset ChessGame.hpp");
    await press(cy, "Reset");
    await shows(cy, "#editor", "class ChessGame");
    await shows(cy, "#saved", /^Saved/);
    await cy.reload();
    await press(cy, "InvalidFenException.hpp");
    await shows(cy, "#editor", "// small");
  });

  it("keeps work through a reload and a dropped connection", async () => {
    await ada.locator("#file-tabs .tab").first().click();
    await typeAtTheTop(ada, "// one\n");
    await ada.reload();
    await editorHas(ada, "// one");
    await shows(ada, "#saved", /^Saved/);
    await press(ada, "Result");
    await shows(ada, ".if-old", "Out of date");
    // The server has what it was sent, though the page never hears so.
    adasConnection.losing = "answers";
    await typeAtTheTop(ada, "// tw");
    await shows(ada, "#saved", "Not saved");
    await ada.keyboard.type("o\n");
    adasConnection.losing = "";
    await shows(ada, "#saved", /^Saved/);
    assert.match(saved("Ada Lindqvist", "ChessGame.cpp"), /^\/\/ two\n\/\/ one\n/);
  });

  it("keeps work through a killed server and a closed tab", async () => {
    await room.stop("SIGKILL");
    await typeAtTheTop(ada, "// three\n");
    await shows(ada, "#trouble", "This browser keeps your changes");
    await shows(projector, "#trouble", "not live");
    await ada.close();
    room = await startRoom(folder, ["--port", room.port]);
    ada = await open(adasConnection.url, {}, ada.context());
    await press(ada, "Yes, open my work");
    await editorHas(ada, "// three");
    await shows(ada, "#saved", /^Saved/);
    assert.match(saved("Ada Lindqvist", "ChessGame.cpp"), /^\/\/ three\n\/\/ two\n/);
    await shows(projector, "#steps li", /^done1$/);
  });

  it("follows another device, and asks before an old draft replaces newer work", async () => {
    await ada.click("#account");
    const { hash } = new URL(await ada.getByLabel("Private link").inputValue());
    const other = await open(room.url + hash);
    await ada.keyboard.press("Escape");
    await other.locator("#file-tabs .tab").first().click();
    await typeAtTheTop(other, "// four\n");
    await editorHas(ada, "// four");
    await ada.locator("#editor .CodeMirror").click();
    await ada.keyboard.press("Control+z");
    assert.match(await textIn(ada), /^\/\/ four\n/);

    adasConnection.losing = "requests";
    await typeAtTheTop(ada, "// draft\n");
    await shows(ada, "#saved", "Not saved");
    await ada.close();
    await typeAtTheTop(other, "// finished\n");
    await shows(other, "#saved", /^Saved/);
    await other.close();
    adasConnection.losing = "";
    ada = await open(adasConnection.url, {}, ada.context());
    await press(ada, "Yes, open my work");
    await shows(ada, "dialog h2", "There is newer work on ChessGame.cpp");
    await editorHas(ada, "// finished");
    await ada.keyboard.type(" \n");
    assert.match(saved("Ada Lindqvist", "ChessGame.cpp"), /^\/\/ finished\n\/\/ four/);
    await press(ada, "Use this browser's text");
    await shows(ada, "#notice", "is back");
    assert.match(saved("Ada Lindqvist", "ChessGame.cpp"), /^\/\/ draft\n\/\/ four/);
  });

  it("asks who is at a shared computer, and leaves no teacher's key there", async () => {
    const next = await open(`${room.url}#code=${room.code}`, {}, bo.context());
    await shows(next, "#who", "Are you Bo Tanaka?");
    assert.equal(await next.isVisible("#workplace"), false);
    await press(next, "No, I am someone else");
    await next.getByLabel("Your name").waitFor();
    await next.close();
    const stranger = await open(`${room.url}teacher`, {}, teacher.context());
    await shows(stranger, "#trouble", "needs the teacher's link");
    await stranger.close();
  });

  it("lets the teacher issue a link, remove a student and close the room", async () => {
    await press(teacher, "Bo Tanaka");
    await shows(teacher, "#student-name", "Bo Tanaka");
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
    await shows(projector, "#count", "3 students");
    await press(teacher, "Close the room");
    await press(teacher, "Close it");
    await shows(ada, "#trouble", "closed the room");
    await shows(projector, "#closed", "closed");
    const left = readdirSync(join(folder, "students")).sort();
    assert.deepEqual(left, ["Ada Lindqvist", "Bo Tanaka", "José Núñez"]);
  });

  it("threw nothing, and asked no other host", () => {
    // The browser logs each refusal, and each request while a connection or the server is down.
    const expected = /^logged: .*(status of 40[13]|net::ERR_)/;
    assert.deepEqual(allProblems.flat().filter((problem) => !expected.test(problem)), []);
  });
});
