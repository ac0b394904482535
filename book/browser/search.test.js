// The search box, as a reader uses it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./session.js";

/**
 * @param {import("node:test").TestContext} t
 * @param {string} words
 * @returns {Promise<string[]>} The address of each result.
 */
async function search(t, words) {
  const { page, problems } = await open(t, "index.html");
  await page.click("#mdbook-search-toggle");
  await page.locator("#mdbook-searchbar").pressSequentially(words);
  await page.locator("#mdbook-searchresults-header", { hasText: `'${words}'` }).waitFor();
  assert.deepEqual(problems, []);
  return page
    .locator("#mdbook-searchresults a")
    .evaluateAll((links) => links.map((link) => link.getAttribute("href") ?? ""));
}

test("search finds words in the prose", async (t) => {
  assert.match((await search(t, "index of claims")).join(), /claims\.html/);
  assert.match((await search(t, "chromium")).join(), /contributing\.html/);
});

test("search finds claims by their subjects", async (t) => {
  assert.match((await search(t, "Woodbury")).join(), /ridge\.html/);
  assert.match((await search(t, "complementary slackness")).join(), /duality\.html/);
});

test("search does not find TeX", async (t) => {
  assert.deepEqual(await search(t, "mathbb"), []);
});
