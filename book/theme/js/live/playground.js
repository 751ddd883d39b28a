// The playground: starting points, the editor and the results, with the experiment in the address.

/** How long a button says that it has copied. */
const COPIED_MS = 1500;
/** Browsers refuse to change the address many times a second. */
const ADDRESS_PAUSE_MS = 200;
/** A link's result is in view if this much of it is: the sliders, the tabs and a verdict. */
const GLIMPSE_PX = 300;

/**
 * @param {string} label
 * @param {() => string} text
 * @param {HTMLElement} fallback Gets the text, selected, if the browser will not copy it.
 */
function copyButton(label, text, fallback) {
  const control = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      fallback.replaceChildren(element("span", "unseen", `${label} copied`));
      control.classList.add("has-copied");
      setTimeout(() => control.classList.remove("has-copied"), COPIED_MS);
    } catch {
      const box = element("div", "replay mono", text());
      fallback.replaceChildren(element("p", "note muted", "Copy it from here:"), box);
      getSelection()?.selectAllChildren(box);
    }
  });
  control.setAttribute("aria-label", `Copy the ${label.toLowerCase()}`);
  return control;
}

/** @typedef {{ setup: Setup, title?: string, view?: ViewName }} Visit The title is a starter's. */

/** @type {(starter: Starter) => Visit} */
const visitTo = (starter) => ({ setup: starter, title: starter.title, view: starter.view });

class Playground {
  /**
   * @param {HTMLElement} host
   * @param {Catalogue} catalogue
   */
  constructor(host, catalogue) {
    this.starters = catalogue.starters;
    const session = (this.session = new Session({ scenario: "", without: "", schedule: "" }));
    /** The reader's last experiment, for a visit that names none. */
    this.draft = new Memory("playground");
    /** What this tab last showed, and at which address. */
    this.lastVisit = new Memory("playground visit", "sessionStorage");
    /** What was opened. Until the reader changes it, it does not replace the draft. */
    this.opened = session.setup;
    this.timer = 0;
    this.results = new Results(session, "trace");
    this.results.onTurn = () => this.writeAddress();
    /** @type {Starter | undefined} */
    this.starter = undefined;
    this.choices = this.starters.map((starter) =>
      button(starter.title, () => this.turnTo(visitTo(starter))),
    );
    this.advice = announcer("advice");

    const editor = new Editor(session);
    const { control, progress, failure } = runControls(session);
    const copied = announcer("copied");
    const copiers = [
      copyButton("Link", () => linkTo(setupOnView(this.results)), copied),
      copyButton("Scenario", () => session.setup.scenario, copied),
      copyButton("Command", () => commandFor(setupOnView(this.results)), copied),
    ];
    this.desk = element(
      "div",
      "widget desk",
      element(
        "div",
        "widget-bar",
        element("b", "", "Scenario"),
        element("span", "actions", progress, control),
      ),
      editor.root,
      failure,
      phraseBook(editor),
      guardPicker(session, catalogue, (setup) => this.turnTo({ setup, view: "steps" })),
      element("div", "toolbar", element("span", "caption", "Copy"), ...copiers),
      copied,
    );
    const starters = element(
      "div",
      "starters",
      element("span", "caption", "Start from"),
      ...this.choices,
    );
    this.screen = element("div", "widget screen", sliders(session), this.results.root);
    const standIn = element("div", "stand-in", ...host.childNodes);
    const excuse = engine.whyNot();
    if (excuse) {
      // The editor stays, so that a link can still be read, and its command copied.
      standIn.classList.add("is-open");
      this.screen.hidden = true;
    }
    const top = element("div", "widget is-bare", starters, this.advice);
    host.append(top, element("div", "workbench-panes", this.desk, this.screen), standIn);
    shield(host);
  }

  start() {
    const follow = () => {
      this.keep();
      clearTimeout(this.timer);
      this.timer = setTimeout(() => this.writeAddress(), ADDRESS_PAUSE_MS);
    };
    this.session.watch(follow);
    schedulerOf(this.results).onChange = follow;
    addEventListener("popstate", () => this.readAddress());

    // The address may be a keystroke behind, or be that of a heading or a search of the book.
    const last = isNewVisit() ? null : this.lastVisit.read();
    if (last && (last.hash === location.hash || !experimentIn(location.hash))) this.open(last);
    else if (!this.readAddress()) {
      const setup = this.draft.read();
      this.open(setup ? { setup } : visitTo(this.starters[0]));
    }
  }

  /** @returns {Visit} */
  get visit() {
    return { setup: this.session.setup, title: this.starter?.title, view: this.results.wanted };
  }

  keep() {
    const { setup } = this.session;
    if (!isSame(setup, this.opened)) this.draft.write(setup);
    this.lastVisit.write({ ...this.visit, hash: location.hash });
  }

  /** Opens the experiment in the address. False if it has none. */
  readAddress() {
    const setup = experimentIn(location.hash);
    if (!setup) return false;
    const isReturn = Boolean(history.state?.setup);
    this.open(isReturn ? history.state : { setup });
    if (!isReturn) this.landOnOutcome();
    return true;
  }

  /** Brings what comes of the run under way into view, unless the reader moves first. */
  async landOnOutcome() {
    const hasMoved = watchForMoves();
    await this.session.queue;
    if (hasMoved()) return;
    const complaint = this.desk.querySelector(".verdict");
    if (complaint) return complaint.scrollIntoView({ block: "nearest", behavior: "instant" });
    const { top, height } = this.screen.getBoundingClientRect();
    if (top < 0 || top + Math.min(height, GLIMPSE_PX) > innerHeight)
      this.screen.scrollIntoView({ behavior: "instant" });
  }

  writeAddress() {
    clearTimeout(this.timer);
    const link = linkTo(setupOnView(this.results));
    history.replaceState(this.visit, "", link.slice(link.indexOf("#")));
    this.keep();
  }

  /**
   * Opens another experiment. Back returns to this one.
   * @param {Visit} visit
   */
  turnTo(visit) {
    this.writeAddress();
    history.pushState(null, "");
    this.open(visit);
    this.writeAddress();
  }

  /** @param {Visit} visit */
  open({ setup: { scenario, without, schedule }, title, view = "trace" }) {
    const starter = (this.starter = this.starters.find((it) => it.title === title));
    this.choices.forEach((choice, index) =>
      choice.setAttribute("aria-pressed", String(this.starters[index] === starter)),
    );
    this.advice.replaceChildren(
      starter ? element("p", "", element("b", "", "Try this. "), ...prose(starter.advice)) : "",
    );
    Object.assign(this.results, { wanted: view, place: {} });
    this.opened = { scenario, without, schedule };
    this.session.reset(this.opened);
    this.session.run();
  }
}
