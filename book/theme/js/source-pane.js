// The function that an event comes from, with its line marked.

class SourcePane {
  /**
   * @param {Source[]} sources
   * @param {string[]} commands The scenario, which is shown for events that are not the pool's.
   */
  constructor(sources, commands) {
    this.sources = sources;
    this.scenario = { file: "the scenario", lines: commands };
    this.heading = element("div", "source-heading");
    this.code = element("div", "source-code");
    this.code.tabIndex = 0;
    this.code.setAttribute("role", "group");
    this.code.setAttribute("aria-label", "Source code");
    this.root = element("div", "source", this.heading, this.code);
  }

  /**
   * @param {PoolEvent} event
   * @param {(Node | string)[]} caption Says whose line it is.
   * @param {number} command Which of the scenario's commands is being carried out.
   */
  show({ at }, caption, command = this.scenario.lines.length - 1) {
    const [{ file, lines }, current] = at ? [this.sources[at[0]], at[1]] : [this.scenario, command];
    const rows = lines.map((line, index) => {
      const row = element(
        "div",
        index === current ? "source-line is-current" : "source-line",
        line,
      );
      // The highlighter escapes what it is given.
      if (at) row.innerHTML = hljs.highlight("rust", line || " ", true).value;
      return row;
    });
    const place = at ? `${lines[0].match(/fn (\w+)/)?.[1]} in ${file}` : file;
    this.heading.replaceChildren(
      element("span", "", ...caption),
      element("span", "mono muted", place),
    );
    this.code.replaceChildren(element("div", "source-lines", ...rows));
    centre(this.code, rows[current]);
  }
}
