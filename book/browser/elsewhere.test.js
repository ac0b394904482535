// The book in another browser, and as it is built without npm.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { findProgram, folder, open } from "./session.js";

const BUILDER = fileURLToPath(new URL("../../target/debug/book", import.meta.url));

// Playwright drives only its own build of Firefox, and Puppeteer drives any.
test("Firefox sets formulas, runs a live figure, previews a claim and searches", async (t) => {
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: findProgram("firefox-esr", "FIREFOX") });
  t.after(() => browser.close());
  const page = await browser.newPage();
  /** @type {unknown[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(error));
  await page.setViewport({ width: 1100, height: 800 });
  await page.goto(pathToFileURL(path.join(folder, "svm.html")).href);
  // On a busy machine Firefox may lay out half a formula, and object to it. So the whole page is laid out afresh.
  const early = problems.splice(0).filter((error) => !String(error).includes("Invalid markup"));
  problems.push(...early);
  await page.evaluate(() => {
    for (const display of ["none", ""]) {
      document.body.style.display = display;
      document.body.getBoundingClientRect();
    }
  });
  await page.waitForFunction(() => [...document.fonts].some((font) => font.status === "loaded" && font.family.includes("KaTeX_Math")));

  await page.waitForSelector(".live-running");
  const primal = () => page.$eval(".live-readouts dd", (number) => number.textContent);
  const before = await primal();
  await page.locator("[data-event^='set steps']").click();
  assert.notEqual(await primal(), before);

  await page.locator("p > a.reference[href^='duality.html']").hover();
  await page.waitForSelector("#preview .katex", { visible: true });

  await page.keyboard.press("/");
  await page.keyboard.type("Woodbury");
  await page.waitForSelector("#mdbook-searchresults li:first-child a[href$='=Woodbury#woodbury_identity']");
  assert.deepEqual(problems, []);
});

test("in MathML, formulas are laid out and fit a phone", async (t) => {
  const draft = mkdtempSync(path.join(tmpdir(), "mercer-"));
  t.after(() => rmSync(draft, { recursive: true }));
  execFileSync(BUILDER, ["--mathml", "--draft", draft], { stdio: "ignore" });
  const base = pathToFileURL(draft + path.sep).href;
  const { page, problems } = await open(t, "svm.html", { base, viewport: { width: 360, height: 740 } });
  assert.equal(await page.locator(".katex-html, .fault").count(), 0);
  const [top, bottom] = await page.locator(".formula mfrac:visible").first().evaluate((fraction) =>
    [...fraction.children].map((part) => part.getBoundingClientRect().top),
  );
  assert.ok(bottom > top + 8, "a fraction is stacked");
  const cut = await page.locator(".formula:visible").evaluateAll((all) => all.map((box) => box.scrollWidth > box.clientWidth + 2));
  assert.ok(cut.filter(Boolean).length < cut.length / 5, `${cut.filter(Boolean).length} of ${cut.length} scroll`);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.deepEqual(problems, []);
});
