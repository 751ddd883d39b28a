// One place where a chapter shows a scenario: the book's block, or the live version in its stead.

/** A listing shows results of its own, unless the book has some within this many blocks. */
const NEARBY_BLOCKS = 3;

/**
 * @param {string} label
 * @param {() => void} flip
 */
function switchButton(label, flip) {
  const made = button(label, flip, "switch");
  made.setAttribute("role", "switch");
  made.setAttribute("aria-checked", "false");
  return made;
}

class Site {
  /**
   * @param {Trial} trial
   * @param {HTMLElement} block
   * @param {Catalogue["blocks"][number][2]} kind
   */
  constructor(trial, block, kind) {
    this.trial = trial;
    this.block = block;
    this.kind = kind;
    this.hasEditor = false;
    /** @type {ReturnType<Site["makeBench"]> | undefined} Made when it is first needed. */
    this.bench = undefined;
    this.opener =
      kind === "patch"
        ? switchButton("Remove it here, and see what happens", () =>
            trial.isOpen ? trial.flip() : this.edit(),
          )
        : button("Edit and run", () => this.edit(), "edit");
    this.excuse = announcer("excuse");
    this.root = element(
      "div",
      `site is-${kind}`,
      element("div", "site-offer", this.opener),
      this.excuse,
    );
    shield(this.root);
    block.after(this.root);
  }

  edit() {
    this.excuse.textContent = engine.whyNot();
    if (this.excuse.textContent) return;
    this.trial.open(this);
    if (this.kind !== "patch") this.bench?.editor.box.focus();
  }

  build() {
    this.bench ??= this.makeBench();
  }

  makeBench() {
    const { kind, trial } = this;
    const { session, original } = trial;
    const editor = new Editor(session);
    const results = new Results(
      session,
      kind === "listing" ? "trace" : kind === "patch" ? "steps" : kind,
    );
    results.isAboutGuard = Boolean(original.without);
    results.onTurn = schedulerOf(results).onChange = () => this.show();
    const { control, progress, failure } = runControls(session);
    const restore = button("Restore the book\u2019s version", () => {
      trial.close();
      this.opener.focus();
    });
    const edit = button("Edit", () => this.edit());
    const title = element("b", "");
    const link = anchor("Open in the playground", "");
    const bar = element("div", "widget-bar", title, element("span", "actions", edit, restore));
    const toolbar = element("div", "toolbar", control, progress, link);
    const controls = element("div", "", editor.root, toolbar);
    const root = element("div", "widget bench", bar, controls, failure, results.root);
    this.root.append(root);
    return { root, editor, controls, edit, title, link, results };
  }

  /** Whether the results follow so closely that a second copy would be in the way. */
  get hasResultsNearby() {
    /** @type {Element | null} */
    let next = this.root;
    for (let count = 0; next && count < NEARBY_BLOCKS; count++) {
      next = next.nextElementSibling;
      if (this.trial.sites.some((site) => site.block === next)) return true;
    }
    return false;
  }

  show() {
    const { bench, kind } = this;
    const { isOpen, session, original } = this.trial;
    if (!bench) return;
    const hasEditor = this.hasEditor || kind === "listing";
    const hasResults = kind !== "listing" || (this.hasEditor && !this.hasResultsNearby);
    // The book's own result stays until the engine has one to put in its place.
    const isLive = isOpen && (hasEditor || Boolean(session.latest));
    const isReplaced =
      kind === "listing" ? isOpen : isOpen && kind !== "patch" && Boolean(session.latest);
    this.block.classList.toggle("is-replaced", isReplaced);
    this.root.classList.toggle("is-live", isLive);
    bench.root.hidden = !isLive;
    bench.controls.hidden = !hasEditor;
    bench.edit.hidden = hasEditor;
    bench.root.classList.toggle("has-no-results", !hasResults);
    bench.link.href = linkTo(setupOnView(bench.results));

    const { without, scenario } = session.setup;
    const whose = scenario === original.scenario ? "Live" : "Your version";
    const pool = without ? `without ${without}` : "with the guard in place";
    bench.title.textContent = original.without ? `${whose}, ${pool}` : whose;
    if (kind === "patch")
      this.opener.setAttribute("aria-checked", String(isOpen && Boolean(without)));
  }
}
