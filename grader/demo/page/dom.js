// Small helpers for the document. Text only ever goes in as text nodes.

/** @import { Span } from "./types.js" */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} selector */
export function all(selector) {
  return /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
}

/**
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {Span} span
 * @param {number} position
 */
export function covers(span, position) {
  return position >= span.start && position < span.end;
}

/**
 * @param {string} text
 * @param {Span} span
 * @returns {(Node | string)[]} `text`, with `span` in a <mark>.
 */
export function withMark(text, { start, end }) {
  const characters = [...text];
  const part = (/** @type {number} */ from, to = Infinity) => characters.slice(from, to).join("");
  return start === end ? [text] : [part(0, start), make("mark", "", part(start, end)), part(end)];
}

/**
 * Presses the one button whose data-`key` is `value`, of those that have such a key.
 * @param {string} key
 * @param {string} value
 */
export function press(key, value) {
  for (const button of all(`button[data-${key}]`)) {
    button.setAttribute("aria-pressed", String(button.dataset[key] === value));
  }
}

/**
 * Calls `choose` with the data-`key` of a button when it is clicked.
 * @param {string} key
 * @param {(value: string) => void} choose
 */
export function onChoice(key, choose) {
  for (const button of all(`button[data-${key}]`)) {
    button.addEventListener("click", (event) => {
      if (event.detail > 0) {
        button.blur(); // After a mouse click, Space and Enter go on stepping.
      }
      choose(button.dataset[key] ?? "");
    });
  }
}

/**
 * Shrinks the type of `element` until its text fits, whatever fonts this machine has.
 * @param {HTMLElement} element
 */
export function shrinkToFit(element) {
  const overflows = () =>
    element.scrollWidth > element.clientWidth ||
    (getComputedStyle(element).overflowY !== "visible" &&
      element.scrollHeight > element.clientHeight);
  element.style.removeProperty("--shrink");
  for (let percent = 96; percent >= 48 && overflows(); percent -= 4) {
    element.style.setProperty("--shrink", String(percent / 100));
  }
}
