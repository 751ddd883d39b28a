// Making elements. Text always goes in as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} act
 */
function button(label, act, className = "") {
  const made = element("button", className, label);
  made.type = "button";
  made.addEventListener("click", () => made.getAttribute("aria-disabled") === "true" || act());
  return made;
}

/**
 * Unlike `disabled`, this lets a button keep the keyboard's focus.
 * @param {HTMLElement} control
 * @param {boolean} isEnabled
 */
function enable(control, isEnabled) {
  control.setAttribute("aria-disabled", String(!isEnabled));
}

/**
 * A line that a screen reader reads out when it changes.
 * @param {string} className
 */
function announcer(className) {
  const made = element("div", className);
  made.setAttribute("role", "status");
  return made;
}

/**
 * Text in which backticks mark code.
 * @param {string} text
 */
function prose(text) {
  return text.split("`").map((part, index) => (index % 2 ? element("code", "", part) : part));
}

/**
 * Gives a widget its keys, and keeps the arrows from turning the page while it has the focus.
 * @param {HTMLElement} widget
 * @param {Record<string, () => void>} actions By `KeyboardEvent.key`.
 */
function bindKeys(widget, actions) {
  widget.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key.startsWith("Arrow")) event.stopPropagation();
    const action = actions[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}

/**
 * Scrolls a pane, and never the page, so that a row is in its middle.
 * @param {HTMLElement} pane
 * @param {HTMLElement} row
 */
function centre(pane, row) {
  pane.scrollTop = row.offsetTop - (pane.clientHeight - row.offsetHeight) / 2;
}
