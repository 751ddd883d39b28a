// Every puzzle is played as a reader would play it, by keyboard.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { FILES, openBook, PHONE, TOP, uses, visit } from "./book.js";

const book = await openBook();
after(book.close);

const verdictOf = (host) => host.locator(".verdict").innerText();
const press = (host, name) => host.getByRole("button", { name }).press("Enter");

/** Asks for hints and obeys them, until the game is over. Returns the keys of the moves. */
async function followHints(tab, host) {
  const keys = [];
  await press(host, "Hint");
  while ((await host.locator(".verdict.is-won").count()) === 0) {
    await tab.keyboard.press("h");
    keys.push(await host.locator(".mover.is-hinted kbd").textContent());
    await tab.keyboard.press(keys.at(-1));
  }
  return keys;
}

test("there are at least six puzzles", () => assert.ok(uses("data-guard").length >= 6));

for (const [page, guard] of uses("data-guard")) {
  test(`${guard} is won without its guard, and the same moves fail with it`, () =>
    book.withTab({}, async (tab) => {
      const puzzle = readFileSync(path.join(TOP, "book", "puzzles", `${guard}.pool`), "utf8");
      await visit(tab, book.served + page);
      const host = tab.locator(`[data-guard="${guard}"]`);
      assert.equal(
        await host.locator(".goal").innerText(),
        puzzle.match(/^# goal: (.*)/m)[1].replaceAll("`", ""),
      );

      await press(host, "Play out");
      assert.match(await verdictOf(host), /got away with it/);
      await tab.keyboard.press("r");
      const keys = await followHints(tab, host);
      assert.match(
        await verdictOf(host),
        new RegExp(`You broke it.*invariant ${puzzle.match(/^# breaks: (.*)/m)[1]}`),
      );

      await press(host, "Try the same race on the intact pool");
      for (const key of keys) await tab.keyboard.press(key);
      await press(host, "Play out");
      assert.match(await verdictOf(host), /The guard holds/);
    }));
}

test("on a phone, from a file: a false start is found out, undone, and made good", () =>
  book.withTab({ ...PHONE, hasTouch: true }, async (tab) => {
    const [page] = uses("data-guard").find(([, guard]) => guard === "recheck");
    await visit(tab, FILES + page);
    const host = tab.locator('[data-guard="recheck"]');
    const tap = (name) => host.getByRole("button", { name }).tap();
    const atFirst = await host.locator(".stage").innerText();

    await tap(/next: shutdown/);
    await tap("Hint");
    await tap("Hint");
    assert.match(await verdictOf(host), /cannot be won from here. Undo 1 move\./);
    await tap("Undo");
    assert.equal(
      await host.locator(".bits-label").innerText(),
      atFirst.match(/state RUNNING\s+count 0/)[0],
    );

    await tap(/next: calls execute\(A\); reads ctl: RUNNING/);
    await tap("Run t2 until it blocks");
    assert.match(await verdictOf(host), /Nothing can save it/);
    await tap(/next: queues A/);
    await tap("Play out");
    assert.match(await verdictOf(host), /You broke it.*A .*TERMINATED/);
    assert.match(
      await host.locator(".replay").textContent(),
      /--schedule "t1:reads-ctl t2:shuts-down .* t1:queues/,
    );
  }));
