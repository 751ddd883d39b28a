// A scenario's text and schedule, with line numbers, and any mistake shown at its line.

/** Past this many lines the editor is a plain box, since drawing each line would slow typing. */
const MAX_DRAWN_LINES = 500;

/**
 * One line, tinted by its shape alone: the first word, the `key=` parts, and the comment.
 * @param {string} line
 */
function tinted(line) {
  const [, command, rest, comment] = line.match(/^(\s*[^\s#]*)([^#]*)(.*)$/s) ?? [];
  const parts = rest.split(/((?<![\w-])[\w-]+=|\|)/);
  return [
    element("span", "is-command", command),
    ...parts.map((part, index) => (index % 2 ? element("span", "is-key", part) : part)),
    element("span", "muted", comment),
  ];
}

class Editor {
  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    // The box has the caret, and clear text. What the reader sees is the drawing behind it.
    this.box = element("textarea", "");
    this.drawing = element("div", "editor-drawing");
    this.drawing.setAttribute("aria-hidden", "true");
    this.sheet = element("div", "editor-sheet", this.drawing, this.box);
    this.scroller = element("div", "editor-scroller", this.sheet);
    this.schedule = element("input", "mono");
    this.schedule.placeholder = "the oldest thread first";
    this.scheduleRow = element(
      "label",
      "field",
      element("span", "caption", "Schedule"),
      this.schedule,
    );
    this.complaint = announcer("");
    this.root = element("div", "editor", this.scroller, this.scheduleRow, this.complaint);
    this.root.tabIndex = -1;
    /** @type {{ text?: string, mistake?: Mistake }} */
    this.drawn = {};

    this.connect(this.box, "scenario", "Scenario");
    this.connect(this.schedule, "schedule", "Schedule");
    session.watch(() => this.show());
    this.show();
  }

  /**
   * @param {HTMLTextAreaElement | HTMLInputElement} field
   * @param {"scenario" | "schedule"} key
   * @param {string} label
   */
  connect(field, key, label) {
    Object.assign(field, { spellcheck: false, autocapitalize: "off", autocomplete: "off" });
    field.setAttribute("autocorrect", "off");
    field.setAttribute("aria-label", label);
    field.oninput = () => this.session.change({ [key]: field.value }, { isTyping: true });
    field.onkeydown = (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey || key === "schedule")) return;
      event.preventDefault();
      this.session.run();
    };
  }

  /**
   * Puts in text, so that the browser's own undo takes it out.
   * @param {string} text
   * @param {number} at
   * @param {number} replaced How many characters from there give way to it.
   */
  type(text, at, replaced = 0) {
    this.box.focus({ preventScroll: true });
    this.box.setSelectionRange(at, at + replaced);
    document.execCommand("insertText", false, text);
  }

  show() {
    const { setup, mistake, latest } = this.session;
    if (this.box.value !== setup.scenario) this.box.value = setup.scenario;
    if (this.schedule.value !== setup.schedule) this.schedule.value = setup.schedule;
    const isInUse = setup.schedule || document.activeElement === this.schedule;
    this.scheduleRow.hidden = !(isInUse || latest?.played.hasRace);
    if (this.drawn.text === setup.scenario && this.drawn.mistake === mistake) return;
    this.drawn = { text: setup.scenario, mistake };

    const lines = setup.scenario.split("\n");
    const isPlain = lines.length > MAX_DRAWN_LINES;
    const rows = isPlain ? [] : lines.map((line) => element("div", "", ...tinted(line)));
    this.sheet.classList.toggle("is-plain", isPlain);
    this.drawing.replaceChildren(...rows);
    const faulty = rows[(mistake?.line ?? 0) - 1];
    faulty?.classList.add("is-faulty");
    if (faulty && document.activeElement !== this.box) reveal(this.scroller, faulty);
    this.box.setAttribute("aria-invalid", String(Boolean(mistake?.line)));
    refill(this.complaint, mistake ? this.complain(mistake) : "");
  }

  /** @param {Mistake} mistake */
  complain({ message, isSchedule }) {
    const { session } = this;
    const box = element("div", "verdict is-broken mistake", element("p", "mono", message));
    if (isSchedule)
      box.append(
        button("Keep only the turns that fit", () => session.change({}, { mayTrim: true })),
      );
    return box;
  }
}
