// A fold is a `details` element. Some hold what a reader should first try to work out.

/** How the summary of such a fold begins. Search and a student's copy keep these folds back. */
const SECRET_SUMMARY = /\b(Answer|Hint \d|What happens)\b/;

/** @param {HTMLDetailsElement} fold */
const isSecret = (fold) =>
  fold.hasAttribute("data-answer") ||
  fold.querySelector("summary")?.textContent.search(SECRET_SUMMARY) === 0;

/** Opens the folds around what the address names, and scrolls to it. */
function landOnTarget() {
  // `:target` may miss a prediction, which gets its id from a script.
  const target =
    document.querySelector(":target") ?? document.getElementById(location.hash.slice(1));
  if (!target) return;
  for (let it = target.closest("details"); it; it = it.parentElement?.closest("details") ?? null)
    it.open = true;
  target.scrollIntoView({ behavior: "instant" });
}

/** False after a reload or Back, when the browser returns to where the reader was. */
function isNewVisit() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return arrival?.type === "navigate";
}

/** Gives a way to ask whether the reader has since taken the page in hand. */
function watchForMoves() {
  let hasMoved = false;
  for (const type of ["wheel", "pointerdown", "keydown"])
    addEventListener(type, () => (hasMoved = true), { once: true, passive: true, capture: true });
  return () => hasMoved;
}

/**
 * Widgets change the height of the page as they load, so a link lands again once they have.
 * @param {Promise<unknown>} mounting
 */
async function followLinks(mounting) {
  addEventListener("hashchange", landOnTarget);
  if (!isNewVisit()) return;
  const hasMoved = watchForMoves();
  landOnTarget();
  await mounting;
  if (!hasMoved()) landOnTarget();
}
