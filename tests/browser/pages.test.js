// What must hold of every page, however the book is read.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { FILES, openBook, pages, PHONE, uses, visit } from "./book.js";

const book = await openBook();
after(book.close);

const withWidgets = [
  ...new Set([...uses("data-scenario"), ...uses("data-guard")].map(([page]) => page)),
];

/** Runs in the page. Finds what sticks out of the column, unless a box that scrolls holds it. */
function findOverflow() {
  const main = document.querySelector("main");
  const scrolls = (box) =>
    box !== main && (getComputedStyle(box).overflowX === "auto" || scrolls(box.parentElement));
  const sticksOut = (box) =>
    box.getBoundingClientRect().right > document.documentElement.clientWidth;
  const culprits = [...main.querySelectorAll("*")].filter(
    (box) => sticksOut(box) && !scrolls(box.parentElement),
  );
  return culprits.map((box) => box.outerHTML.slice(0, 100));
}

async function assertPlainTracesStandIn(tab) {
  const hosts = await tab.locator(".stepper, .puzzle").all();
  assert.ok(hosts.length > 0);
  for (const host of hosts) {
    assert.match(await host.locator("pre:visible").first().innerText(), /\n/, tab.url());
  }
  assert.equal(await tab.locator(".widget:visible").count(), 0, tab.url());
}

test("every page opens under a sub-path, and loads its own recordings alone", () =>
  book.withTab({}, async (tab) => {
    const loaded = new Set();
    tab.on("request", (request) =>
      loaded.add(request.url().match(/recordings\/\w+\/(.*)\.js/)?.[1]),
    );
    const all = [...uses("data-scenario"), ...uses("data-guard")];
    for (const page of pages) {
      loaded.clear();
      await visit(tab, book.served + page);
      loaded.delete(undefined);
      assert.deepEqual(
        loaded,
        new Set(all.filter(([on]) => on === page).map(([, name]) => name)),
        page,
      );
    }
  }));

test("every page opens from a file, and fits a phone", () =>
  book.withTab({ ...PHONE, colorScheme: "dark" }, async (tab) => {
    const overflows = [];
    for (const page of pages) {
      await visit(tab, FILES + page);
      overflows.push(...(await tab.evaluate(findOverflow)).map((html) => `${page}: ${html}`));
    }
    assert.deepEqual(overflows, []);
  }));

test("without JavaScript the plain trace stands in", () =>
  book.withTab({ javaScriptEnabled: false }, async (tab) => {
    for (const page of withWidgets) {
      await tab.goto(book.served + page);
      await assertPlainTracesStandIn(tab);
    }
  }));

test("on paper the plain trace stands in", () =>
  book.withTab({}, async (tab) => {
    await visit(tab, book.served + uses("data-guard")[0][0]);
    assert.equal(await tab.locator(".puzzle pre:visible").count(), 0);
    await tab.emulateMedia({ media: "print" });
    await assertPlainTracesStandIn(tab);
  }));

test("code is printed black on the paper, even from a dark theme", () =>
  book.withTab({ colorScheme: "dark" }, async (tab) => {
    await visit(tab, `${book.served}execute.html`);
    await tab.emulateMedia({ media: "print" });
    const inks = await tab.locator("main code.hljs:visible").evaluateAll((all) =>
      all.map((code) => {
        const { color, backgroundColor } = getComputedStyle(code);
        return `${color} on ${backgroundColor}`;
      }),
    );
    assert.deepEqual(new Set(inks), new Set(["rgb(0, 0, 0) on rgba(0, 0, 0, 0)"]));
  }));

test("the page that holds the whole book loads no recording", () =>
  book.withTab({}, async (tab) => {
    await tab.addInitScript(() => (window.print = () => {}));
    await tab.goto(`${book.served}print.html`);
    assert.equal(await tab.locator('script[src*="recordings"]').count(), 0);
    await assertPlainTracesStandIn(tab);
  }));

for (const [where, top] of [
  ["under a sub-path", book.served],
  ["from a file", FILES],
]) {
  test(`search finds a chapter ${where}`, () =>
    book.withTab({}, async (tab) => {
      await visit(tab, `${top}index.html`);
      await tab.keyboard.press("s");
      await tab.locator("#mdbook-searchbar:focus").pressSequentially("cascade");
      await tab.locator('#mdbook-searchresults a[href*="try-terminate.html"]').first().click();
      await tab.waitForURL(/try-terminate\.html/);
      assert.match(await tab.locator("main h1").innerText(), /try_terminate/);
    }));
}
