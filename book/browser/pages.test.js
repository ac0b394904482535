// Every page, in both themes and at the width of a phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, pages } from "./session.js";

/** Unfolds everything, and waits for the fonts that this brings into view. */
async function unfold() {
  for (const details of document.querySelectorAll("details")) details.open = true;
  document.body.getBoundingClientRect();
  await document.fonts.ready;
}

/** @returns {string[]} The start of each block that widens the page. */
function overflow() {
  const frames = [document.documentElement, ...document.querySelectorAll(".content")];
  if (frames.every((frame) => frame.scrollWidth <= frame.clientWidth)) return [];
  const wide = [...document.querySelectorAll("main > *")].filter(
    (block) => block.getBoundingClientRect().left + block.scrollWidth > window.innerWidth,
  );
  return ["the page", ...wide.map((block) => block.textContent.trim().slice(0, 60))];
}

/** @returns {string[]} Text, in the prose or in a plot, with under 4.5:1 contrast to the page. */
function faintText() {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!canvas) throw new Error("no canvas");
  /** The relative luminance of WCAG 2, plus its allowance for glare. @param {string} colour */
  const luminance = (colour) => {
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data]
      .map((byte) => byte / 255)
      .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const ground = luminance(getComputedStyle(document.documentElement).backgroundColor);
  const texts =
    "main :is(h1, p, summary, a.reference, .source), .panels text:is([fill='#000000'], [fill='#808080'])";
  return [...document.querySelectorAll(texts)]
    .filter((element) => !element.matches(".blockquote-tag-title"))
    .filter((element) => {
      const style = getComputedStyle(element);
      const ink = luminance(element instanceof SVGElement ? style.fill : style.color);
      return Math.max(ink / ground, ground / ink) < 4.5;
    })
    .map((element) => element.textContent.trim().slice(0, 60));
}

/** @returns {string[]} Each `id` that stands twice, as it may when plots share a page. */
function repeatedIds() {
  const ids = [...document.querySelectorAll("[id]")].map((element) => element.id);
  return ids.filter((id, index) => ids.indexOf(id) !== index);
}

for (const file of pages) {
  test(file, async (t) => {
    const { page, problems } = await open(t, file);
    await page.evaluate(unfold);
    assert.equal(await page.locator(".fault, [data-embed]").count(), 0, "markup is left over");
    assert.deepEqual(await page.evaluate(repeatedIds), []);
    for (const [colorScheme, theme] of /** @type {const} */ ([
      ["light", "light"],
      ["dark", "navy"],
    ])) {
      await page.emulateMedia({ colorScheme });
      await page.waitForSelector(`html.${theme}`);
      await page.waitForLoadState("load");
      assert.deepEqual(await page.evaluate(overflow), []);
      assert.deepEqual(await page.evaluate(faintText), []);
    }
    assert.deepEqual(problems, []);
  });
}

test("formulas are set in KaTeX's fonts", async (t) => {
  const { page } = await open(t, "contributing.html");
  await page.evaluate(unfold);
  const loaded = await page.evaluate(() =>
    [...document.fonts].filter((font) => font.status === "loaded").map((font) => font.family),
  );
  assert.ok(loaded.includes("KaTeX_Math"), `only ${loaded.join(", ")}`);
});

test("these checks reject a faulty page", async (t) => {
  const { page, problems } = await open(t, "index.html");
  const failed = page.waitForEvent("requestfailed");
  await page.locator("main").evaluate((main) => {
    console.error("broken");
    main.innerHTML = `<div id="a" style="width: 900px">wide</div>
      <p id="a" style="color: #ccc">faint</p><img src="missing.png">`;
  });
  await failed;
  assert.deepEqual(await page.evaluate(overflow), ["the page", "wide"]);
  assert.deepEqual(await page.evaluate(faintText), ["faint"]);
  assert.deepEqual(await page.evaluate(repeatedIds), ["a"]);
  assert.match(problems.join("\n"), /console: broken[^]*request: .*missing\.png/);
});
