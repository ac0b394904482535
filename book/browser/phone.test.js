// The book on a phone of 360 pixels.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open } from "./session.js";

const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };

test("few formulas are cut, any cut is marked, and every label can be read", async (t) => {
  const { page } = await open(t, "print.html", PHONE);
  await page.evaluate(async () => {
    for (const details of document.querySelectorAll(".exercise details")) details.setAttribute("open", "");
    document.body.getBoundingClientRect();
    await document.fonts.ready;
    await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  });
  const formulas = await page.locator(".formula").evaluateAll((all) =>
    all.map((box) => ({ isCut: box.scrollWidth > box.clientWidth + 2, isMarked: box.hasAttribute("data-cut") })),
  );
  const cut = formulas.filter(({ isCut }) => isCut);
  t.diagnostic(`${cut.length} of ${formulas.length} displayed formulas scroll`);
  assert.ok(formulas.length > 250 && cut.length < formulas.length / 10);
  assert.ok(cut.every(({ isMarked }) => isMarked));

  const small = await page.locator("figure svg text").evaluateAll((all) =>
    /** @type {SVGTextElement[]} */ (all)
      .filter((text) => text.checkVisibility())
      .filter((text) => {
        const { a, b } = text.getScreenCTM() ?? new DOMMatrix();
        return Math.hypot(a, b) * parseFloat(getComputedStyle(text).fontSize) < 10;
      })
      .map((text) => text.closest("figure")?.id),
  );
  assert.deepEqual([...new Set(small)], []);
});

test("a formula that cannot be broken says that it continues", async (t) => {
  const { page } = await open(t, "kernel.html", { viewport: { width: 220, height: 600 } });
  const equation = page.locator(".equation:has(> [data-cut])").first();
  assert.match(await equation.evaluate((box) => getComputedStyle(box, "::before").content), /continues/);
});

test("the sidebar gets out of the way of the section that is tapped", async (t) => {
  const { page } = await open(t, "ridge.html", PHONE);
  await page.locator("#mdbook-sidebar-toggle").tap();
  await page.locator("#mdbook-sidebar a[href^='#']").nth(1).tap();
  await page.locator("#mdbook-sidebar").waitFor({ state: "hidden" });
});

test("the formulas of a table's row stand on one line", async (t) => {
  const { page } = await open(t, "svr.html", PHONE);
  const rows = await page.locator("#svr_tube_cases .statement tbody tr").evaluateAll((all) =>
    all.map((row) => [...row.querySelectorAll("td:is(:nth-child(2), :nth-child(3)) .katex-html")].map((it) => it.getBoundingClientRect())),
  );
  assert.equal(rows.length, 3);
  for (const [left, right] of rows) assert.ok(left.height < 32 && Math.abs(left.bottom - right.bottom) < 3);
});
