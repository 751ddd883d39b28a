// "You are the scheduler": the reader picks which thread moves, on a pool with a guard removed.

class PuzzleBoard {
  /**
   * @param {Puzzle} puzzle
   * @param {string} guard
   */
  constructor(puzzle, guard) {
    this.puzzle = puzzle;
    this.guard = guard;
    this.hasHadHint = false;
    this.tabs = [
      button("Guard removed", () => this.play(puzzle.broken)),
      button("Intact pool", () => this.play(puzzle.intact)),
    ];
    this.switcher = element("span", "switcher", ...this.tabs);
    this.switcher.hidden = true;
    this.bar = element(
      "div",
      "widget-bar",
      element("b", "", "You are the scheduler"),
      this.switcher,
    );
    this.brief = element("div", "brief");
    this.undo = button("Undo", () => this.rewind(this.game.path.length - 1));
    this.reset = button("Reset", () => this.rewind(0));
    this.hint = button("Hint", () => this.giveHint());
    this.finish = button("Play out", () => this.runOut());
    this.finish.title = "Move the threads, oldest first, until none can move";
    this.counter = element("span", "counter mono");
    this.status = announcer("");
    this.spoken = announcer("unseen");
    this.root = element("div", "widget");
    this.root.tabIndex = -1;
    this.round = this.setUp(puzzle.broken);

    const digits = [1, 2, 3, 4, 5, 6].map((digit) => [
      digit,
      () => this.round.movers.rows[digit - 1]?.step.click(),
    ]);
    const letters = { u: this.undo, r: this.reset, h: this.hint };
    for (const [key, control] of Object.entries(letters))
      control.append(element("kbd", "", key.toUpperCase()));
    const shortcuts = Object.entries(letters).map(([key, control]) => [key, () => control.click()]);
    bindKeys(this.root, Object.fromEntries([...digits, ...shortcuts]));
  }

  get game() {
    return this.round.game;
  }

  /** Call once the widget is in the page, where its panes can scroll. */
  start() {
    this.show();
  }

  /** @param {Race} race */
  setUp(race) {
    const { goal, removed, commands, broken } = this.puzzle;
    const parts = commands[commands.length - 1].replace("race ", "").split(" | ");
    const [game, stage] = [new Game(race), new Stage(race, commands)];
    const movers = new Movers(game, stage, parts, (thread, isUntilBlocked) =>
      this.move(thread, isUntilBlocked),
    );
    const pool = race === broken ? removed : "The guard is back, and the race is the same.";
    this.brief.replaceChildren(
      element("p", "goal", ...prose(goal)),
      element("p", "", ...prose(pool)),
      element(
        "p",
        "muted",
        "Press a thread to let it take its next step, or Run to let it go on until it blocks.",
      ),
    );
    this.tabs.forEach((tab, index) =>
      tab.setAttribute("aria-pressed", String((index === 0) === (race === broken))),
    );
    const toolbar = element(
      "div",
      "toolbar",
      this.undo,
      this.reset,
      this.hint,
      this.finish,
      this.counter,
    );
    this.root.replaceChildren(
      this.bar,
      this.brief,
      toolbar,
      movers.root,
      this.status,
      stage.root,
      this.spoken,
    );
    return { game, stage, movers };
  }

  /** @param {Race} race */
  play(race) {
    this.round = this.setUp(race);
    this.show();
    this.round.movers.rows[0].step.focus();
  }

  /**
   * @param {string} thread
   * @param {boolean} isUntilBlocked
   */
  move(thread, isUntilBlocked) {
    for (let edge = this.game.edgeOf(thread); edge; edge = this.game.edgeOf(thread)) {
      this.game.path.push(edge);
      if (!isUntilBlocked) break;
    }
    this.show(thread);
  }

  runOut() {
    while (!this.game.ending) this.game.path.push(this.game.edges[0]);
    this.show();
  }

  /** @param {number} moves How many to keep. */
  rewind(moves) {
    this.game.path.length = moves;
    this.show();
  }

  giveHint() {
    const { puzzle, game } = this;
    this.status.replaceChildren(hintVerdict(puzzle, game, !this.hasHadHint));
    if (this.hasHadHint) this.round.movers.show(game.bestEdge && game.threadOf(game.bestEdge));
    this.hasHadHint = true;
  }

  /** @param {string} [mover] The thread that the reader has just moved. */
  show(mover) {
    const { game, stage, movers } = this.round;
    const [moves, history] = [game.path.length, game.history];
    const last = history[history.length - 1];
    stage.list(history).at(-1)?.classList.add("is-current");
    stage.log.scrollTop = stage.log.scrollHeight;
    stage.show(game.sceneAt(), game.sceneAt(Math.max(moves - 1, 0)), history);
    movers.show(undefined);
    const candidates = [mover ?? "", ...movers.rows.map((row) => row.thread)];
    if (!candidates.some((thread) => movers.preview(thread))) {
      stage.source.show(last, [stage.chip(last.thread), " ", last.words]);
    }

    this.counter.textContent = `${moves} ${moves === 1 ? "move" : "moves"}`;
    this.spoken.textContent = moves > 0 ? `${last.thread}: ${last.words}` : "";
    [this.undo, this.reset].forEach((control) => enable(control, moves > 0));
    enable(this.finish, !game.ending);
    enable(this.hint, !game.ending?.broken);
    if (game.ending?.broken) this.switcher.hidden = false;
    this.status.replaceChildren(this.judge());
  }

  judge() {
    const { puzzle, game } = this;
    if (game.ending?.broken) {
      const offer = button(
        "Try the same race on the intact pool",
        () => this.play(puzzle.intact),
        "primary",
      );
      return winVerdict(puzzle, this.guard, game, offer);
    }
    if (game.ending) return lossVerdict(puzzle, game);
    return game.isDecided
      ? verdict("is-hint", "Nothing can save it now.", "Play it out, and see.")
      : "";
  }
}
