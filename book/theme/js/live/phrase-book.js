// The language's words, as the engine lists them. A press types one into the editor.

/** The command that an option is listed under. Nothing for a command. @param {Word} word */
const ownerOf = ({ group }) => group.match(/^options of (.+)/)?.[1];

/**
 * Each line's command, or each part of its race, with no comment and no space around it.
 * @param {string} text
 * @param {Word[]} words
 */
function commandsIn(text, words) {
  const bare = text.replace(/(#|\/\/).*|^[ \t]*race\b/gim, (it) => " ".repeat(it.length));
  return [...bare.matchAll(/[^\s|]([^\n|]*[^\s|])?/g)].map(({ 0: phrase, index: start }, place) => {
    const name = phrase.split(/[\s(]/)[0].toLowerCase();
    // The first command is `pool`, in whichever of Java's many spellings.
    const isPool = place === 0 && !words.some((word) => word.name === name);
    return { name: isPool ? "pool" : name, phrase, start };
  });
}

/**
 * Matches an option where a command already has it.
 * @param {Word} option
 */
function settingOf(option) {
  const key = DIALS.find(({ name }) => name === option.name)?.key ?? option.name;
  const isTime = /=\d+[a-z]+$/.test(option.example);
  const value = isTime ? "[\\d.]+\\s+[a-z]+|[^\\s)]+" : "[^\\s)]+";
  return new RegExp(`(?<=\\s)${key}\\s*=\\s*(?:${value})`, "i");
}

/**
 * Puts a command on a new line below the caret's.
 * @param {Editor} editor
 * @param {string} command
 */
function insertCommand(editor, command) {
  const { value, selectionStart } = editor.box;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const [line] = value.slice(start).split("\n");
  editor.type((line.trim() ? "\n" : "") + command, start + line.length);
}

/**
 * Gives an option to a command that takes it: the last such up to the caret, or else the first.
 * If there is none, the option comes with one.
 * @param {Editor} editor
 * @param {Word} option
 * @param {Word[]} words
 */
function insertOption(editor, option, words) {
  const { value, selectionStart } = editor.box;
  const names = words.filter(({ options }) => options.includes(option.name)).map((it) => it.name);
  const takers = commandsIn(value, words).filter(({ name }) => names.includes(name));
  const taker = takers.findLast(({ start }) => start <= selectionStart) ?? takers.at(0);
  if (taker) {
    const { phrase, start } = taker;
    const old = settingOf(option).exec(phrase);
    if (old) editor.type(option.example, start + old.index, old[0].length);
    else editor.type(` ${option.example}`, start + phrase.length);
    return;
  }
  const owner = ownerOf(option);
  const example = words.find((word) => word.name === owner)?.example ?? "";
  const command = settingOf(option).test(example) ? example : `${example} ${option.example}`;
  if (owner === "pool") editor.type(`${command}\n`, 0);
  else insertCommand(editor, command);
}

/** @param {Editor} editor */
function phraseBook(editor) {
  const list = element("div", "phrases");
  const root = element("details", "phrase-book", element("summary", "", "Words you can use"), list);
  /** @type {(word: Word, words: Word[]) => HTMLElement} */
  const entry = (word, words) => {
    const { example, help } = word;
    const control = button("", () =>
      ownerOf(word) ? insertOption(editor, word, words) : insertCommand(editor, example),
    );
    control.append(element("span", "mono", example), element("span", "muted", ...prose(help)));
    return control;
  };
  root.addEventListener("toggle", async () => {
    if (list.querySelector("button")) return;
    try {
      const words = await engine.words();
      const parts = [...Map.groupBy(words, (word) => word.group)].flatMap(([group, members]) => [
        element("div", "caption", group),
        ...members.map((word) => entry(word, words)),
      ]);
      list.replaceChildren(...parts);
    } catch (error) {
      list.replaceChildren(sentenceOf(error));
    }
  });
  return root;
}
