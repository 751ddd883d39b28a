// Finds the page's widgets, and loads the recording of each. Until one has loaded, and wherever
// there is no JavaScript, the plain trace inside its element stands in.

/**
 * A recording is a script, since a page opened from a file may not fetch.
 * @param {string} name
 * @returns {Promise<any>}
 */
function loadRecording(name) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { recording: undefined });
    script.src = `${path_to_root}recordings/${name}.js`;
    script.addEventListener("load", () => resolve(script.recording));
    script.addEventListener("error", () => reject(new Error(`cannot load ${script.src}`)));
    document.head.append(script);
  });
}

/**
 * @param {HTMLElement} host
 * @param {Stepper | PuzzleBoard} widget
 * @param {string} summary The label of the fold that the stand-in goes into.
 */
function mount(host, widget, summary) {
  const standIn = element("div", "stand-in", ...host.childNodes);
  // Not a `details` element, which would stay shut on paper.
  const fold = button(
    summary,
    () => fold.setAttribute("aria-expanded", String(standIn.classList.toggle("is-open"))),
    "fold",
  );
  fold.setAttribute("aria-expanded", "false");
  host.append(widget.root, fold, standIn);
  widget.start();
}

if (!/\/print(\.html)?$/.test(location.pathname)) {
  for (const host of document.querySelectorAll("div")) {
    const { scenario, guard } = host.dataset;
    if (host.matches(".ctl-word")) mountCtlWord(host);
    if (scenario)
      loadRecording(`steppers/${scenario}`).then((film) =>
        mount(host, new Stepper(film), "The plain trace"),
      );
    if (guard) {
      loadRecording(`puzzles/${guard}`).then((puzzle) =>
        mount(host, new PuzzleBoard(puzzle, guard), "Give up, and see a trace of the failure"),
      );
    }
  }
}
