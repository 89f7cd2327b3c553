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
 * Shows the first few of a long list, and the rest on request.
 * @template Item
 * @param {HTMLElement} parent
 * @param {Item[]} items
 * @param {number} few
 * @param {(item: Item) => Node} render
 */
export function withFirstFew(parent, items, few, render) {
  const shown = items.length > few + 1 ? few : items.length;
  parent.append(...items.slice(0, shown).map(render));
  if (shown < items.length) {
    const more = button("button.more", `${items.length - shown} more`, () =>
      more.replaceWith(...items.slice(shown).map(render)),
    );
    parent.append(more);
  }
  return parent;
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
