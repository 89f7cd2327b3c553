// Builds the page's elements. Text only ever goes in as text nodes.

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} selector A tag, perhaps with classes: "p.soft".
 * @param {(Node | string | number)[]} children
 */
export function node(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.map((child) => (typeof child === "number" ? `${child}` : child)));
  return element;
}

/**
 * @param {string} selector
 * @param {string} label
 * @param {() => void} onClick
 */
export function button(selector, label, onClick) {
  const element = node(selector, label);
  element.setAttribute("type", "button");
  element.addEventListener("click", onClick);
  return element;
}

/**
 * @param {string} selector
 * @param {string} label
 * @param {string} address
 */
export function link(selector, label, address) {
  const element = node(selector, label);
  element.setAttribute("href", address);
  return element;
}

/** @param {string} text A sentence, in which code stands between backticks. */
export function prose(text) {
  return text.split(/`([^`]+)`/).map((piece, at) => (at % 2 === 0 ? piece : node("code", piece)));
}

/**
 * Shows the first few of a long list, and the rest on request or on paper.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {number} few
 * @param {(item: Item) => HTMLElement} render
 */
export function withFirstFew(parent, items, few, render) {
  const rendered = items.map(render);
  const rest = items.length > few + 1 ? rendered.slice(few) : [];
  rest.forEach((element) => element.classList.add("folded"));
  parent.append(...rendered);
  if (rest.length > 0) {
    const more = button("button.more", `${rest.length} more`, () => {
      rest.forEach((element) => element.classList.remove("folded"));
      rest[0].tabIndex = rest[0].matches("a") ? 0 : -1;
      rest[0].focus();
      more.remove();
    });
    rest[0].before(more);
  }
  return parent;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
