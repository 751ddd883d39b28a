// Steps forward and back through a recorded trace.

class Stepper {
  /** @param {Film} film */
  constructor(film) {
    this.film = film;
    const commands = film.steps.map(([event]) => film.events[event]).filter(isCommand);
    this.stage = new Stage(
      film,
      commands.map((command) => command.words),
    );
    /** The steps on view, and the place of the current one among them. */
    this.steps = film.steps;
    this.at = 0;
    /** @type {HTMLElement[]} */
    this.rows = [];

    this.back = button("\u2190 Back", () => this.go(this.at - 1));
    this.forward = button("Step \u2192", () => this.go(this.at + 1), "primary");
    this.slider = Object.assign(element("input", ""), { type: "range", min: "1" });
    this.slider.setAttribute("aria-label", "Step");
    this.slider.addEventListener("input", () => this.go(this.slider.valueAsNumber - 1));
    this.counter = element("span", "counter mono");
    this.spoken = announcer("unseen");
    const everything = Object.assign(element("input", ""), { type: "checkbox" });
    everything.addEventListener("change", () => this.view(everything.checked));

    const option = element("label", "", everything, " Every event");
    this.bar = element("div", "widget-bar", element("b", "", "Step through it"), option);
    const toolbar = element("div", "toolbar", this.back, this.forward, this.slider, this.counter);
    this.root = element("div", "widget", this.bar, toolbar, this.stage.root, this.spoken);
    this.root.tabIndex = -1;
    bindKeys(this.root, {
      ArrowLeft: () => this.go(this.at - 1),
      ArrowRight: () => this.go(this.at + 1),
      Home: () => this.go(0),
      End: () => this.go(Infinity),
    });
  }

  /** Call once the widget is in the page, where its panes can scroll. */
  start() {
    this.view(false);
  }

  /**
   * Changes which events are on view, and keeps the reader's place.
   * @param {boolean} wantsEverything
   */
  view(wantsEverything) {
    const upToNow = this.film.steps.slice(0, this.film.steps.indexOf(this.steps[this.at]) + 1);
    const isWanted = (/** @type {Film["steps"][number]} */ step) => wantsEverything || step[2];
    this.steps = this.film.steps.filter(isWanted);
    this.rows = this.stage.list(this.steps.map(([event]) => this.film.events[event]));
    this.rows.forEach((row, index) => row.addEventListener("click", () => this.go(index)));
    this.slider.max = String(this.steps.length);
    this.go(upToNow.filter(isWanted).length - 1);
  }

  /** @param {number} to */
  go(to) {
    const { events, scenes, steps: all } = this.film;
    const last = this.steps.length - 1;
    const at = (this.at = Math.max(0, Math.min(to, last)));
    const [step, stepBefore] = [this.steps[at], this.steps[Math.max(at - 1, 0)]];
    const event = events[step[0]];

    const past = all.slice(0, all.indexOf(step) + 1).map(([index]) => events[index]);
    this.stage.show(scenes[step[1]], scenes[stepBefore[1]], past);
    const caption = [this.stage.chip(event.thread), " ", event.words];
    this.stage.source.show(event, caption, past.filter(isCommand).length - 1);
    this.rows.forEach((row, index) => {
      row.classList.toggle("is-current", index === at);
      row.classList.toggle("is-ahead", index > at);
    });
    centre(this.stage.log, this.rows[at]);

    this.slider.value = String(at + 1);
    this.counter.textContent = `${at + 1} / ${last + 1}`;
    this.spoken.textContent = `${event.thread}: ${event.words}`;
    enable(this.back, at > 0);
    enable(this.forward, at < last);
  }
}
