// What a puzzle says to its player.

/**
 * @param {string} tone
 * @param {string} lead
 * @param {string} text
 * @param {(Node | string)[]} more
 */
function verdict(tone, lead, text, ...more) {
  return element(
    "div",
    `verdict ${tone}`,
    element("p", "", element("b", "", lead), " ", ...prose(text)),
    ...more,
  );
}

/**
 * @param {Puzzle} puzzle
 * @param {string} guard
 * @param {Game} game
 * @param {HTMLElement} offer The button that leads to the intact pool.
 */
function winVerdict(puzzle, guard, game, offer) {
  const commands = [
    `git apply tests/mutants/patches/${guard}.patch`,
    `cargo run -- run book/puzzles/${guard}.pool --schedule "${game.schedule}"`,
    `git apply -R tests/mutants/patches/${guard}.patch`,
  ];
  const replay = element("summary", "", "Replay your schedule on the real code");
  return verdict(
    "is-won",
    "You broke it.",
    `${game.ending?.words} That breaks the invariant \`${game.ending?.broken}\`.`,
    element("p", "", ...prose(puzzle.why)),
    element("details", "", replay, element("div", "replay mono", commands.join("\n"))),
    offer,
  );
}

/**
 * @param {Puzzle} puzzle
 * @param {Game} game
 */
function lossVerdict(puzzle, game) {
  const standing = `It comes to rest as ${game.ending?.words}.`;
  if (game.race === puzzle.broken)
    return verdict("", "The pool got away with it.", `${standing} Undo, or reset.`);
  const proof = element("p", "", ...prose(`No schedule of this race breaks it. ${puzzle.guard}`));
  return verdict("is-held", "The guard holds.", standing, proof);
}

/**
 * The first hint is an idea. Those after it point at a thread.
 * @param {Puzzle} puzzle
 * @param {Game} game
 * @param {boolean} isFirst
 */
function hintVerdict(puzzle, game, isFirst) {
  if (game.race === puzzle.intact)
    return verdict("is-held", "No schedule wins here.", puzzle.guard);
  if (isFirst) return verdict("is-hint", "Hint.", `${puzzle.hint} Ask again to be shown a move.`);
  if (game.bestEdge) return verdict("is-hint", "Hint.", `Move ${game.threadOf(game.bestEdge)}.`);
  const excess = game.path.length - game.soundMoves;
  return verdict(
    "is-hint",
    "Hint.",
    `It cannot be won from here. Undo ${excess} ${excess === 1 ? "move" : "moves"}.`,
  );
}
