// Builds the page's nodes. Strings only ever become text: nothing here or elsewhere parses markup.

/**
 * @typedef {Node | string | null | undefined | false} Child
 * @typedef {Record<string, string | number | boolean | undefined>} Attributes
 */

/**
 * Replaces the children.
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function furnish(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) {
      node.setAttribute(name, value === true ? "" : String(value));
    }
  }
  fill(node, ...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function h(tag, attributes = {}, ...children) {
  return furnish(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return furnish(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A button that `enable` can turn off without taking the keyboard's focus from it.
 * @param {Attributes} attributes
 * @param {() => unknown} onPress
 * @param {...Child} children
 */
export function button(attributes, onPress, ...children) {
  const node = h("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", () => node.getAttribute("aria-disabled") === "true" || onPress());
  return node;
}

/**
 * @param {Element} node
 * @param {boolean} enabled
 */
export function enable(node, enabled) {
  node.setAttribute("aria-disabled", String(!enabled));
}

/**
 * @param {(string | [string, string])[]} choices Each a value, or a value and its label.
 * @param {string | null} [chosen]
 */
export function select(choices, chosen) {
  const options = choices.map((choice) => {
    const [value, label] = typeof choice === "string" ? [choice, choice] : choice;
    return h("option", { value, selected: value === chosen }, label);
  });
  return h("select", {}, ...options);
}

let lastId = 0;

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  control.id = `field-${++lastId}`;
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control);
}

/**
 * @param {() => unknown} onSubmit
 * @param {Attributes} attributes
 * @param {...Child} children
 */
export function form(onSubmit, attributes, ...children) {
  const node = h("form", attributes, ...children);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return node;
}

/**
 * @param {string} caption For screen readers.
 * @param {string[]} headings
 * @param {number} firstNumber The columns from this one on are numbers.
 * @param {...HTMLTableSectionElement} bodies
 */
export function table(caption, headings, firstNumber, ...bodies) {
  const cells = headings.map((heading, column) =>
    h("th", { scope: "col", class: column >= firstNumber && "number" }, heading),
  );
  return h(
    "div",
    { class: "scroll", tabindex: 0, role: "group", "aria-label": caption },
    h("table", {}, h("thead", {}, h("tr", {}, ...cells)), ...bodies),
  );
}

/**
 * Sets a custom property that the style sheets place things by.
 * @template {HTMLElement} T
 * @param {T} node
 * @param {Record<string, number>} values
 */
export function place(node, values) {
  for (const [name, value] of Object.entries(values)) {
    node.style.setProperty(`--${name}`, String(value));
  }
  return node;
}
