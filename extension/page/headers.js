/** Headers that hide as the page is scrolled. A capture shows the page at its top, so they must be back for it. */

/** @import { Rect } from "../../static/editor/types.js" */
/** @import { Reading } from "./reading.js" */
import { attributesNow, setAttributes } from "../../static/capture/dom-state.js";
import { is, isElement, isFollower, isSeen, withAncestors } from "../../static/capture/page-tree.js";
import { area, overlapDepth } from "../../static/editor/model/geometry.js";
import { finishTransitions } from "./transitions.js";

/**
 * @typedef {{element: Element, attributes: Map<string, string>}} Look
 *
 * @typedef {object} Header At its largest.
 * @property {Rect} box
 * @property {Look[]} looks Its own, and its ancestors'.
 * @property {boolean} isOfTop Whether it showed before any scrolling. Some headers show only further down.
 */

/** A header lies within this share of the window's height, and is wider than this share of it. */
const HEAD_SHARE = 0.4;
const HEADERS = "header, nav, [role=banner], [role=navigation]";

export class Headers {
  /** Whether the page has left its top since the editor opened. */
  hasScrolled = false;
  /** @type {Map<Element, Header>} */
  #seen = new Map();

  /** @param {Reading} reading */
  note(reading) {
    this.hasScrolled ||= reading.sight.top > 0;
    for (const box of reading.tree.nodes) {
      const node = isAtHead(box) ? reading.nodeOf(box) : null;
      if (!node || !isElement(node)) continue;
      const known = this.#seen.get(node);
      if (known && (this.hasScrolled || area(box) <= area(known.box))) continue;
      const lineage = withAncestors(node);
      if (!lineage.some(isFollower)) continue;
      this.#seen.set(node, { box, looks: lineage.map(lookOf), isOfTop: !this.hasScrolled });
    }
  }

  /** Whether one is hidden, be it one that was hidden before the editor opened. Ask with the page at its top. */
  get areAway() {
    const unseen = [...document.querySelectorAll(HEADERS)].filter((header) => !this.#seen.has(header));
    const isTuckedAway = (/** @type {Element} */ header) => {
      const box = header.getBoundingClientRect();
      return isAtHead(box) && isFollower(header) && !shows(header, box);
    };
    return this.#hidden().length > 0 || unseen.some(isTuckedAway);
  }

  /**
   * Gives the headers that the page keeps hidden the attributes with which they showed.
   * @param {Rect[]} blocks A bar that is no header by its markup, such as a notice, comes back only for a block.
   * @param {(step: () => void) => void} onUndo
   */
  bringBack(blocks, onUndo) {
    for (const [header, { box, looks, isOfTop }] of this.#hidden()) {
      const isMarkedUp = is(header, HEADERS) || header.querySelector(HEADERS);
      if (!isOfTop || !(isMarkedUp || blocks.some((block) => overlapDepth(block, box) > 1))) continue;
      if (!header.isConnected) continue;
      const replaced = [];
      for (const look of looks) {
        if (shows(header, box)) break;
        replaced.unshift(lookOf(look.element));
        wear(look);
      }
      const undo = replaced.map((look) => () => wear(look));
      if (shows(header, box)) undo.reverse().forEach(onUndo);
      else undo.forEach((step) => step());
    }
  }

  #hidden() {
    return [...this.#seen].filter(([header, { box }]) => !shows(header, box));
  }
}

/** @param {Rect} box */
function isAtHead({ y, width, height }) {
  return y + height <= innerHeight * HEAD_SHARE && width >= innerWidth * HEAD_SHARE;
}

/** @type {(header: Element, box: Rect) => boolean} */
function shows(header, box) {
  const { top, bottom } = header.getBoundingClientRect();
  return isSeen(header) && bottom - Math.max(0, top) > box.height / 2;
}

/** @type {(element: Element) => Look} */
function lookOf(element) {
  return { element, attributes: new Map([...attributesNow(element)].filter(([name]) => isOfLook(name))) };
}

/** @param {string} name */
const isOfLook = (name) => /^(class|style|hidden|(data|aria)-[\w-]+)$/.test(name);

/** @param {Look} look */
function wear({ element, attributes }) {
  const others = [...attributesNow(element)].filter(([name]) => !isOfLook(name));
  setAttributes(element, new Map([...others, ...attributes]));
  finishTransitions();
}
