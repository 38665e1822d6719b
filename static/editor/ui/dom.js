/** Builds elements without markup or style attributes, which a page's Content-Security-Policy may forbid. */

/** @import { Point, Rect, Size } from "../types.js" */
import { icon } from "./icons.js";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  // The namespace matters on a page that is an SVG or XML document.
  const made = document.createElementNS("http://www.w3.org/1999/xhtml", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return /** @type {HTMLElementTagNameMap[Tag]} */ (made);
}

/** @type {(className: string, onClick: () => unknown, ...children: (Node | string)[]) => HTMLButtonElement} */
export function button(className, onClick, ...children) {
  const made = element("button", { type: "button", class: className }, ...children);
  made.addEventListener("click", onClick);
  return made;
}

/** @type {(name: string, text: string, onClick: () => unknown, keys?: string) => HTMLButtonElement} */
export function iconButton(name, text, onClick, keys) {
  const made = button("mob-icon-button", onClick, icon(name));
  made.setAttribute("aria-label", text);
  made.title = keys ? `${text} (${keys})` : text;
  return made;
}

/** Whether the main pointer is a finger, which cannot hover and has no keys beside it. */
export const isTouchScreen = () => matchMedia("(hover: none) and (pointer: coarse)").matches;

/**
 * Lays an element over a part of the page. Percentages hold at every zoom.
 * @type {(target: HTMLElement, rect: Rect, page: Size) => HTMLElement}
 */
export function place(target, rect, page) {
  const { style } = target;
  style.left = `${(rect.x / page.width) * 100}%`;
  style.top = `${(rect.y / page.height) * 100}%`;
  style.width = `${(rect.width / page.width) * 100}%`;
  style.height = `${(rect.height / page.height) * 100}%`;
  return target;
}

/**
 * Where on the page a pointer is, over an element that shows the whole page at any size.
 * @type {(picture: Element, event: {clientX: number, clientY: number}, page: Size) => Point}
 */
export function pointOn(picture, { clientX, clientY }, page) {
  const box = picture.getBoundingClientRect();
  return { x: ((clientX - box.left) * page.width) / box.width, y: ((clientY - box.top) * page.height) / box.height };
}

/**
 * Replaces an element's children, and keeps the focus at its place among them.
 * @type {(parent: HTMLElement, children: Node[]) => void}
 */
export function refill(parent, children) {
  const focused = /** @type {Document | ShadowRoot} */ (parent.getRootNode()).activeElement;
  const index = [...parent.querySelectorAll("button")].findIndex((candidate) => candidate === focused);
  parent.replaceChildren(...children);
  if (index < 0) return;
  const buttons = parent.querySelectorAll("button");
  buttons[Math.min(index, buttons.length - 1)]?.focus();
}
