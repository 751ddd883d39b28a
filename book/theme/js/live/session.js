// An experiment that the reader is changing, and what the engine last made of it. Views watch it.

/** @typedef {{ setup: Setup, played: Played }} Run */

/** How long typing must pause before a run starts. */
const TYPING_PAUSE_MS = 450;
/** A run that is out of date is let finish for this long, since to stop one restarts the engine. */
const PATIENCE_MS = 1000;

/**
 * @param {Setup} one
 * @param {Setup} other
 */
const isSame = (one, other) => LINK_KEYS.every((key) => one[key] === other[key]);

/**
 * Whether two setups have the same races, whatever their schedules.
 * @param {Setup | undefined} one
 * @param {Setup} other
 */
const isSameRace = (one, other) =>
  one?.scenario === other.scenario && one.without === other.without;

/** @param {unknown} error */
const sentenceOf = (error) => (error instanceof Error ? error.message : String(error));

class Session {
  /** @param {Setup} setup */
  constructor(setup) {
    this.setup = setup;
    /** @type {Setup | undefined} What the schedule came with, unless the reader typed it. */
    this.scheduleSource = setup;
    /** @type {Run | undefined} The last run that had anything to show. */
    this.latest = undefined;
    /** @type {Run | undefined} An earlier one, with which to compare it. */
    this.previous = undefined;
    /** @type {Run | undefined} The last run without a mistake, which is next to be `previous`. */
    this.sound = undefined;
    /** @type {Mistake | undefined} In the text or the schedule, as they were last run. */
    this.mistake = undefined;
    /** Why the engine gave no answer. */
    this.failure = "";
    /** @type {AbortController | undefined} Of the run under way. */
    this.running = undefined;
    this.tasksOffered = 0;
    /** @type {string[]} Events that the book's own stepper shows, beyond the usual ones. */
    this.alsoShows = [];
    /** While a slider is held, the comparison stays with the run from before. */
    this.isSliding = false;
    /** @type {(() => void)[]} */
    this.watchers = [];
    this.timer = 0;
    this.queue = Promise.resolve();
  }

  /** @param {() => void} watcher */
  watch(watcher) {
    this.watchers.push(watcher);
  }

  tell() {
    this.watchers.forEach((watcher) => watcher());
  }

  /**
   * @param {Partial<Setup>} part
   * @param {{ isTyping?: boolean, mayTrim?: boolean }} how
   */
  change(part, { isTyping = false, mayTrim = false } = {}) {
    this.setup = { ...this.setup, ...part };
    if ("schedule" in part) this.scheduleSource = isTyping ? undefined : this.setup;
    clearTimeout(this.timer);
    if (isTyping) this.timer = setTimeout(() => this.run(), TYPING_PAUSE_MS);
    else this.run(mayTrim);
    this.tell();
  }

  /**
   * Turns to another experiment, which is not compared with this one.
   * @param {Setup} setup
   */
  reset(setup) {
    clearTimeout(this.timer);
    this.setup = this.scheduleSource = { ...setup };
    this.latest = this.previous = this.sound = this.mistake = undefined;
    this.failure = "";
    this.abandon();
  }

  abandon() {
    const { running } = this;
    this.running = undefined;
    setTimeout(() => running?.abort(), PATIENCE_MS);
  }

  /**
   * @param {boolean} mayTrim Whether to drop the schedule's last turns until it fits. That needs no
   *   leave if the reader did not type the schedule, and has changed the race since it came.
   */
  run(mayTrim = false) {
    clearTimeout(this.timer);
    this.abandon();
    const running = (this.running = new AbortController());
    const { setup, scheduleSource } = this;
    const isLeftOver = Boolean(scheduleSource) && !isSameRace(scheduleSource, setup);
    this.tasksOffered = 0;
    this.queue = this.queue.then(() => this.play(setup, running, mayTrim || isLeftOver));
    this.tell();
  }

  /**
   * @param {Setup} asked
   * @param {AbortController} running
   * @param {boolean} mayTrim
   */
  async play(asked, running, mayTrim) {
    if (running !== this.running) return;
    const onProgress = (/** @type {number} */ done) => {
      this.tasksOffered = done;
      this.tell();
    };
    const ask = (/** @type {Setup} */ setup) =>
      engine.play({ ...setup, show: this.alsoShows }, { signal: running.signal, onProgress });
    try {
      let setup = asked;
      let played = await ask(setup);
      while (mayTrim && setup.schedule && played.mistake?.isSchedule) {
        setup = { ...setup, schedule: setup.schedule.trim().replace(/\s*\S+$/, "") };
        played = await ask(setup);
      }
      if (running !== this.running) return;
      if (this.setup === asked) [this.setup, this.mistake] = [setup, played.mistake];
      this.accept({ setup, played });
    } catch (error) {
      if (running !== this.running) return;
      [this.failure, this.mistake] = [sentenceOf(error), undefined];
    }
    this.running = undefined;
    this.tell();
  }

  /** @param {Run} run */
  accept(run) {
    this.failure = "";
    if (run.played.text) this.latest = run;
    if (run.played.mistake) return;
    if (this.sound && !isSame(this.sound.setup, run.setup)) this.previous = this.sound;
    if (!this.isSliding) this.sound = run;
  }

  /** @param {boolean} isSliding */
  slide(isSliding) {
    this.isSliding = isSliding;
    if (!isSliding && !this.running && !this.mistake) this.sound = this.latest;
  }
}
