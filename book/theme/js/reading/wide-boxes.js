// What is too wide for the screen says so, and can be scrolled by keyboard.

/** @type {WeakMap<Element, () => void>} Weak, because each run makes new panes and drops the old. */
const measures = new WeakMap();

document.fonts.addEventListener("loadingdone", () =>
  document.querySelectorAll("main *").forEach((box) => measures.get(box)?.()),
);

/**
 * Watches one box, as its size, its contents or their fonts change.
 * @param {Element} box
 */
function markWhileWide(box) {
  const isAlwaysFocusable = box.hasAttribute("tabindex");
  const sizes = new ResizeObserver(() => {
    const isWide = box.scrollWidth > box.clientWidth + 1;
    if (isWide === box.classList.contains("is-wide")) return;
    // The cue changes the box's height, which is an error while the box is observed.
    sizes.disconnect();
    requestAnimationFrame(measure);
    box.classList.toggle("is-wide", isWide);
    if (isWide || isAlwaysFocusable) box.setAttribute("tabindex", "0");
    else box.removeAttribute("tabindex");
  });
  // To observe afresh is to be called after the next layout, with no need to force one.
  const measure = () => {
    sizes.disconnect();
    sizes.observe(box);
  };
  new MutationObserver(measure).observe(box, { childList: true });
  measures.set(box, measure);
  measure();
}

/** Watches each figure, table and listing in a part of the page. @param {Element} part */
function markWideBoxes(part) {
  for (const box of part.querySelectorAll("figure, .table-wrapper, pre > code")) {
    markWhileWide(box);
    if (box instanceof HTMLElement) shield(box);
  }
}
