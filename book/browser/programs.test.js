// Under every algorithm stands its program, in Rust and in NumPy.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./session.js";

/** The languages that the page shows, each once. @param {import("playwright-core").Page} page */
const shown = (page) =>
  page.locator("[data-algorithm]").evaluateAll((all) => [...new Set(all.filter((it) => it.checkVisibility()).map((it) => it.dataset.algorithm))]);

test("a tab changes every listing, stays in place, and is remembered in another chapter", async (t) => {
  const { page, problems } = await open(t, "smo.html");
  assert.deepEqual(await shown(page), ["rust"]);
  const tab = page.getByRole("tab", { name: "NumPy" }).last();
  await tab.scrollIntoViewIfNeeded();
  const top = () => tab.evaluate((it) => it.getBoundingClientRect().top);
  const before = await top();
  await tab.click();
  assert.deepEqual(await shown(page), ["python"]);
  assert.ok(Math.abs((await top()) - before) < 2);
  await page.goto(page.url().replace("smo.html", "svm.html"));
  assert.deepEqual(await shown(page), ["python"]);
  assert.deepEqual(problems, []);
});

test("the arrow keys move between the tabs, and do not turn the page", async (t) => {
  const { page } = await open(t, "svm.html");
  await page.getByRole("tab", { name: "Rust" }).focus();
  await page.keyboard.press("ArrowRight");
  assert.deepEqual(await shown(page), ["python"]);
  assert.equal(await page.locator(":focus").textContent(), "NumPy");
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await shown(page), ["rust"]);
  assert.match(page.url(), /svm\.html$/);
});

test("both listings show on paper, and without JavaScript", async (t) => {
  const { page } = await open(t, "svm.html");
  await page.emulateMedia({ media: "print" });
  assert.deepEqual(await shown(page), ["rust", "python"]);
  assert.equal(await page.getByRole("tab").count(), 0);

  const plain = await open(t, "svm.html", { javaScriptEnabled: false });
  for (const language of ["rust", "python"]) assert.ok(await plain.page.locator(`[data-algorithm="${language}"]`).isVisible());
});
