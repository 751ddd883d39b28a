// A puzzle's threads: what each would do next, and the buttons that let it.

class Movers {
  /**
   * @param {Game} game
   * @param {Stage} stage
   * @param {string[]} parts What t1, t2 and so on were told to do.
   * @param {(thread: string, isUntilBlocked: boolean) => void} move
   */
  constructor(game, stage, parts, move) {
    this.game = game;
    this.stage = stage;
    const threads = [...new Set(game.race.scenes.flatMap((scene) => scene.live ?? []))].sort();
    this.rows = threads.map((thread, index) => {
      const next = element("span", "mover-next");
      const step = button("", () => move(thread, false), "mover-step");
      const role = thread.startsWith("t") ? parts[Number(thread.slice(1)) - 1] : "worker";
      step.append(
        stage.chip(thread),
        element("span", "mover-role mono", role),
        next,
        element("kbd", "", `${index + 1}`),
      );
      const run = button("Run", () => move(thread, true), "mover-run");
      run.title = `Run ${thread} until it blocks or ends`;
      run.setAttribute("aria-label", run.title);
      const root = element("div", `mover ${stage.laneClass(thread)}`, step, run);
      root.dataset.thread = thread;
      for (const type of ["pointerenter", "focusin"])
        root.addEventListener(type, () => this.preview(thread));
      return { thread, root, step, run, next };
    });
    this.root = element("div", "movers", ...this.rows.map((row) => row.root));
  }

  /** @param {string | undefined} hinted */
  show(hinted) {
    const { game } = this;
    const [live, history] = [game.sceneAt().live ?? [], game.history];
    for (const { thread, root, step, run, next } of this.rows) {
      const edge = game.edgeOf(thread);
      let idle = history.some((event) => event.thread === thread)
        ? "has ended"
        : "does not exist yet";
      if (live.includes(thread)) idle = game.ending ? "" : "is blocked";
      const words = edge && game.eventsOf(edge).map((event) => event.words);
      next.replaceChildren(
        ...(words ? [element("span", "muted", "next: "), words.join("; ")] : [idle]),
      );
      [step, run].forEach((control) => enable(control, Boolean(edge)));
      root.classList.toggle("is-hinted", thread === hinted);
    }
  }

  /**
   * Shows the line that a thread would come to next. False if it cannot move.
   * @param {string} thread
   */
  preview(thread) {
    const edge = this.game.edgeOf(thread);
    const event = edge && this.game.eventsOf(edge).at(-1);
    if (!event) return false;
    this.stage.source.show(event, [this.stage.chip(thread), ` next: ${event.words}`]);
    return true;
  }
}
