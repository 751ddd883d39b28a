// A listing cut from inside an `impl` block comes with that block's indentation. This takes it off.

for (const code of document.querySelectorAll("pre > code.language-rust:not(:has(.boring))")) {
  const text = code.textContent ?? "";
  const indent = Math.min(...(text.match(/^ *(?=\S)/gm) ?? [""]).map((spaces) => spaces.length));
  if (indent > 0) {
    code.textContent = text.replace(new RegExp(`^ {${indent}}`, "gm"), "");
    hljs.highlightBlock(code);
  }
}
