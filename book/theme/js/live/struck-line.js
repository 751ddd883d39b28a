// Finding the step of a run at which a guard is missed, and showing its struck line there.

/** @param {Source} source */
const functionName = ({ lines }) => lines[0].match(/\bfn (\w+)/)?.[1];

/**
 * A changed function, and after it the others that have lost a line.
 * @param {Source} first
 * @param {Source[]} changed
 * @returns {Source}
 */
function withItsFellows(first, changed) {
  const isFellow = (/** @type {Source} */ it) =>
    it !== first && it.file === first.file && it.removed?.length;
  return changed.filter(isFellow).reduce((all, { lines, removed = [], added = [] }) => {
    const shift = (/** @type {number} */ line) => line + all.lines.length;
    return {
      file: all.file,
      lines: [...all.lines, ...lines],
      removed: [...(all.removed ?? []), ...removed.map(shift)],
      added: [...(all.added ?? []), ...added.map(shift)],
    };
  }, first);
}

/**
 * The last step that runs a function which has changed, and the line to mark in it. Some functions
 * report no event. They are found by a call on a step's line, or else on the line before.
 * @param {Film} film
 * @param {Source[]} changed
 * @returns {{ step: number, source: Source, line: number } | undefined}
 */
function meetingWithTheChange({ steps, events, sources }, changed) {
  const places = steps.flatMap(([event], step) => {
    const { at } = events[event];
    return at ? [{ step, source: sources[at[0]], line: at[1] }] : [];
  });
  const inside = places.findLast(({ source }) => source.removed);
  if (inside) return inside;

  for (const linesBack of [0, 1]) {
    for (const { step, source, line } of [...places].reverse()) {
      const code = source.lines.slice(0, line + 1).filter((it) => !it.trim().startsWith("//"));
      const callee = changed.find((it) =>
        code.at(-1 - linesBack)?.includes(`.${functionName(it)}(`),
      );
      if (!callee) continue;
      const { added = [], removed = [], lines } = callee;
      const deed = [...added, ...removed].find((it) => !/\bfn /.test(lines[it])) ?? 0;
      return { step, source: withItsFellows(callee, changed), line: deed };
    }
  }
  return undefined;
}

/**
 * The film with a main step that shows what is missing, and that step, if the run came that way.
 * @param {Film} film
 * @param {Source[]} changed
 * @returns {[film: Film, step?: number]}
 */
function showingTheChange(film, changed) {
  const meeting = meetingWithTheChange(film, changed);
  if (!meeting) return [film];
  const { events, sources, steps } = structuredClone(film);
  const [event, scene] = steps[meeting.step];
  steps[meeting.step] = [events.length, scene, true];
  events.push({ ...events[event], at: [sources.length, meeting.line] });
  sources.push(meeting.source);
  return [{ ...film, events, sources, steps }, meeting.step];
}

/**
 * Scrolls a source pane no further than it takes to show the struck line nearest the marked one.
 * @param {HTMLElement} code
 */
function revealStruckLine(code) {
  const rows = [...code.querySelectorAll("div")];
  const marked = rows.findIndex((row) => row.matches(".is-current"));
  const distance = (/** @type {HTMLDivElement} */ row) => Math.abs(rows.indexOf(row) - marked);
  const struck = rows.filter((row) => row.matches(".is-removed"));
  const [nearest] = struck.sort((one, other) => distance(one) - distance(other));
  if (!nearest) return;
  const least = nearest.offsetTop + nearest.offsetHeight - code.clientHeight;
  code.scrollTop = Math.min(Math.max(code.scrollTop, least), nearest.offsetTop);
}
