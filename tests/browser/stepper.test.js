// The stepper and the ctl word show what the Rust code recorded.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { FILES, openBook, recording, uses, visit } from "./book.js";

const book = await openBook();
after(book.close);

/** Runs in the page. */
function readStepper(host) {
  const texts = (selector) => [...host.querySelectorAll(selector)].map((it) => it.textContent);
  return {
    row: texts(".log .is-current").join(),
    bits: texts(".bit").join(""),
    decoded: texts(".bits-label b"),
    queue: texts(".task"),
    workers: [...host.querySelectorAll(".worker")].map((card) =>
      [...card.querySelectorAll(":scope > span")].map((it) => it.textContent),
    ),
    line: texts(".source-line.is-current").join(),
  };
}

function assertShows(shown, film, step) {
  const [event, scene] = [film.events[step[0]], film.scenes[step[1]]];
  assert.equal(shown.row, `${event.name === "command" ? ">" : event.thread} ${event.words}`);
  assert.equal(shown.bits, scene.ctl.toString(2).padStart(32, "0"));
  assert.deepEqual(shown.decoded, [scene.state, String(scene.count)]);
  assert.deepEqual(shown.queue, scene.queue);
  if (event.at) assert.equal(shown.line, film.sources[event.at[0]].lines[event.at[1]]);
  if (event.name === "command") assert.equal(shown.line, event.words);
  assert.equal(shown.workers.length, scene.workers.length);
  scene.workers.forEach(([name, lock, isInterrupted], index) => {
    const badges = `(lock )?${lock},flag ${isInterrupted ? "set" : "clear"}`;
    assert.match(shown.workers[index].join(), new RegExp(`^${name},(${badges}|off the list)$`));
  });
}

test("the right arrow goes through every trace, and stays on its page", () =>
  book.withTab({}, async (tab) => {
    for (const [page, name] of uses("data-scenario")) {
      if (tab.url() !== FILES + page) await visit(tab, FILES + page);
      const film = recording(`steppers/${name}`);
      const host = tab.locator(`[data-scenario="${name}"]`).first();
      await host.getByRole("button", { name: "Step" }).focus();
      for (const step of film.steps.filter(([, , isMain]) => isMain)) {
        assertShows(await host.evaluate(readStepper), film, step);
        await tab.keyboard.press("ArrowRight");
      }
      assert.equal(tab.url(), FILES + page);
    }
  }));

test("a stepper goes back, scrubs, and keeps its place among every event", () =>
  book.withTab({}, async (tab) => {
    const [page, name] = uses("data-scenario")[0];
    const film = recording(`steppers/${name}`);
    const main = film.steps.filter(([, , isMain]) => isMain);
    await visit(tab, book.served + page);
    const host = tab.locator(".stepper").first();
    const assertAt = async (step) => assertShows(await host.evaluate(readStepper), film, step);

    await host.getByRole("slider").press("End");
    await assertAt(main.at(-1));
    await host.getByRole("button", { name: "Back" }).press("Enter");
    await assertAt(main.at(-2));
    await host.getByRole("slider").fill("4");
    await assertAt(main[3]);
    await host.getByLabel("Every event").press("Space");
    await assertAt(main[3]);
    await tab.keyboard.press("ArrowLeft");
    await assertAt(film.steps[film.steps.indexOf(main[3]) - 1]);

    await host.getByRole("button", { name: "The plain trace" }).press("Enter");
    assert.ok(await host.locator("pre").isVisible());
  }));

test("the ctl word flips, counts and spills", () =>
  book.withTab({}, async (tab) => {
    await visit(tab, `${book.served}ctl.html`);
    const host = tab.locator(".ctl-word");
    const press = (name) => host.getByRole("button", { name, exact: true }).press("Enter");
    const assertSays = async (pattern) =>
      assert.match(await host.getByRole("status").innerText(), pattern);

    await assertSays(/-536870910.*0xe0000002.*RUNNING, count 2/);
    await press("bit 0");
    await tab.keyboard.press("ArrowLeft");
    await tab.keyboard.press("Space");
    await assertSays(/RUNNING, count 1\./);
    await press("STOP");
    await assertSays(/0x20000001.*STOP, count 1\./);
    await press("Full");
    await press("+ 1");
    await assertSays(/TIDYING, count 0\.\s+The count ran out/);
  }));

test("the ctl word decodes every recorded word as the Rust code did", () =>
  book.withTab({}, async (tab) => {
    const scenes = uses("data-scenario").flatMap(
      ([, name]) => recording(`steppers/${name}`).scenes,
    );
    const expected = scenes.map(({ ctl, state, count }) => ({ ctl, state, count }));
    assert.equal(new Set(expected.map((it) => it.state)).size, 5);
    await visit(tab, `${book.served}ctl.html`);
    assert.deepEqual(
      await tab.evaluate((all) => all.map((it) => window.decodeCtl(it.ctl)), expected),
      expected,
    );
  }));
