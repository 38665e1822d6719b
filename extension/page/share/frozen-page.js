/**
 * The page at the moment of its screenshot, with the place of each word and picture that shows. It stays in the tab:
 * what is shared is written from it once the person has chosen the address and what to black out.
 */

/** @import { Rect } from "../../../static/editor/types.js" */
/** @import { Reading } from "../reading.js" */
/** @import { SharedPage } from "./shared-page.js" */
import { domPieces, escapeHtml, inertAttributes, rawText } from "../../../static/capture/dom-serializer.js";
import { pictureAttributes } from "../../../static/capture/drawn-pictures.js";
import { OVERLAY_ATTRIBUTE, XHTML, frameDocument, is, isElement, isSeen } from "../../../static/capture/page-tree.js";
import { bounding, holds, overlapDepth, rectOnly, sameRect } from "../../../static/editor/model/geometry.js";
import { literalsIn, parseCss } from "./css-text.js";
import { BUTTONS, closedRoot, filledFields, pageRect, showsValue, typedIn } from "./fields.js";
import { hasInk, isBlurred, isPainted, isTurnedAway, isWiped } from "./hiding-styles.js";

/**
 * @typedef {string | ((shared: SharedPage) => string)} Piece
 * @typedef {{statements: import("./css-text.js").Statement[], base: string}} Sheet
 * @typedef {Rect & {start: number, end: number, isShown: boolean}} Word
 * @typedef {{value: string, words: Word[], blankWidth: number}} FrozenText
 *
 * @typedef {object} FrozenElement
 * @property {string} tag
 * @property {Map<string, string>} attributes All of them, secrets included.
 * @property {string} base
 * @property {Sheet} style
 * @property {Rect | undefined} box Where it shows.
 * @property {Rect} [link] Where a link shows, unless the person wrote it.
 * @property {string[]} labels The attributes that it shows as text.
 * @property {string} size Declarations that keep its size once its content is gone.
 * @property {boolean} losesSize Whether what gives it its size is never shared.
 * @property {boolean} isField
 * @property {{box: Rect | undefined, ids: string[]}} [drawing] In an SVG: where that shows, and the ids around it.
 * @property {Piece[]} [frame] Its document.
 */

/** Of the elements that draw nothing, only these bear on how the page looks. */
const UNDRAWN = "script, noscript, base, meta, link, param, track";
const FOR_LOOKS = "link[rel~=stylesheet i], meta[name=viewport i], meta[name=color-scheme i]";
const REPLACED = "img, video, iframe, object, embed, select, input, textarea";
const PICTURE_PROPERTIES = ["background-image", "mask-image", "list-style-image", "border-image-source", "content"];
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const WORD = new RegExp(String.raw`[${UNSPACED}]|[^\s${UNSPACED}]+`, "gu");
/** So many pixels of a letter cannot be read. */
const SLIVER = 2;
/** A space as wide as a digit, at which no line breaks. It keeps the room of a text that is left out. */
export const BLANK = "\u2007";

export class FrozenPage {
  /** @type {Map<Node, FrozenElement>} */
  elements = new Map();
  /** @type {Map<Node, FrozenText>} */
  texts = new Map();
  /** The sheets that are written in the page. @type {Sheet[]} */
  sheets = [];
  /** Where each picture shows, by its address. @type {Map<string, Rect[]>} */
  pictures = new Map();
  /** Where each text of a `::before` or an `::after` shows. @type {Map<string, Rect[]>} */
  generated = new Map();
  typed = filledFields().flatMap(({ field }) => typedIn(field) || []);
  /** Its address as it is, with any secret. */
  address = location.href;
  /** @type {Set<Node>} */
  #clipped = new Set();
  /** @type {Set<Node>} */
  #blurred = new Set();
  /** @type {Map<string, number>} */
  #blankWidths = new Map();
  #ruler = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));

  /** @param {Reading} reading The page must be as it was read. */
  constructor(reading) {
    this.reading = reading;
    reading.layout.nodes.forEach(({ parent }, index) => {
      const [node, around] = [reading.domNodes[index], reading.domNodes[parent]];
      const style = isElement(node) ? getComputedStyle(node) : null;
      if (this.#clipped.has(around) || (style && isClippedAway(node, style))) this.#clipped.add(node);
      if (this.#blurred.has(around) || (style && isBlurred(style))) this.#blurred.add(node);
    });
    this.pieces = this.#freeze(document);
  }

  /** @param {Reading} later What has moved since may be anywhere on its way in the screenshot. */
  allowForMoves(later) {
    /** @type {(node: Node, rects: Rect[]) => void} */
    const widen = (node, rects) => {
      const [before, after] = [this.reading.boxOf(node), later.boxOf(node)];
      if (!before || !after || sameRect(before, after)) return;
      for (const rect of rects) Object.assign(rect, bounding(before, after));
    };
    for (const [node, { words }] of this.texts) widen(node, words);
    for (const [node, { box }] of this.elements) widen(node, box ? [box] : []);
  }

  /** @type {(page: Document) => Piece[]} */
  #freeze(page) {
    return domPieces(page, {
      replacement: (element) => {
        if (element.hasAttribute(OVERLAY_ATTRIBUTE)) return "";
        // The texts on either side must stay two, or their paths would shift.
        return is(element, UNDRAWN) && !is(element, FOR_LOOKS) ? "<!---->" : null;
      },
      base: () => /** @type {Piece} */ (page === document ? (shared) => shared.head() : ""),
      attributes: (element) => {
        const frozen = this.#element(element);
        return (shared) => shared.attributes(frozen);
      },
      text: (node) => {
        const parent = node.parentElement;
        if (parent?.localName === "style") return this.#sheet(node.nodeValue ?? "", node, escapeHtml);
        if (parent?.localName === "title") {
          const isOwn = parent.namespaceURI === XHTML && page === document && !node.previousSibling;
          return isOwn ? (shared) => escapeHtml(shared.title) : "";
        }
        const parting = node.previousSibling?.nodeType === Node.TEXT_NODE ? "<!---->" : "";
        return this.#text(node, (text) => parting + escapeHtml(text));
      },
      rawText: (tag, text, owner) => {
        const write = (/** @type {string} */ kept) => rawText(tag, kept);
        if (tag === "style") return this.#sheet(text, owner, write);
        return owner.firstChild ? this.#text(owner.firstChild, write) : "";
      },
    });
  }

  /** @type {(text: string, owner: Node, write: (text: string) => string) => Piece} */
  #sheet(text, { baseURI }, write) {
    const sheet = { statements: parseCss(text), base: baseURI };
    this.sheets.push(sheet);
    return (shared) => write(shared.styles.write(sheet));
  }

  /** @type {(node: Node, write: (text: string) => string) => Piece} */
  #text(node, write) {
    const [value, page] = [node.nodeValue ?? "", /** @type {Document} */ (node.ownerDocument)];
    if (!value.trim()) return write(value);
    const parent = node.parentElement ?? /** @type {ShadowRoot} */ (node.parentNode).host;
    if (/** @type {HTMLElement} */ (parent).isContentEditable || parent.closest("select")) return write(" ");
    const [box, range] = [this.#boxOf(node), page.createRange()];
    if (!box) {
      range.selectNodeContents(node);
      const takesRoom = range.getBoundingClientRect().width > 0;
      return write(takesRoom ? value.replace(WORD, (word) => BLANK.repeat(Math.ceil(word.length * 0.8))) : " ");
    }
    const style = getComputedStyle(parent);
    const isLegible = hasInk(parent, style) && !this.#blurred.has(node);
    /** @type {(start: number, length: number) => Word} */
    const measured = (start, length) => {
      range.setStart(node, start);
      range.setEnd(node, start + length);
      const rect = pageRect(range.getBoundingClientRect(), page);
      const isShown = isLegible && overlapDepth(rect, box) > Math.min(SLIVER, rect.width - 1, rect.height - 1);
      return { ...rect, start, end: start + length, isShown };
    };
    const words = [...value.matchAll(WORD)].flatMap(({ 0: letters, index: start }) => {
      const word = measured(start, letters.length);
      if (!word.isShown || holds(box, word) || overlapDepth(word, box) >= word.width - SLIVER) return [word];
      // Of a long key in a narrow box, only the start shows.
      return [...letters.matchAll(/./gu)].map(({ 0: letter, index }) => measured(start + index, letter.length));
    });
    const frozen = { value, words, blankWidth: this.#blankWidth(style) };
    this.texts.set(node, frozen);
    return (shared) => write(shared.text(frozen));
  }

  /** @param {CSSStyleDeclaration} style */
  #blankWidth({ fontWeight, fontSize, fontFamily }) {
    const font = `${fontWeight} ${fontSize} ${fontFamily}`;
    if (!this.#blankWidths.has(font)) {
      this.#ruler.font = font;
      this.#blankWidths.set(font, this.#ruler.measureText(BLANK).width);
    }
    return this.#blankWidths.get(font) || 1;
  }

  /**
   * What is one pixel wide or high is there for screen readers or for tracking.
   * @param {Node} node
   */
  #boxOf(node) {
    const box = this.reading.boxOf(node);
    return box && Math.min(box.width, box.height) > 1 && !this.#clipped.has(node) ? rectOnly(box) : undefined;
  }

  /** @param {Element} element */
  #element(element) {
    const [attributes, base, box] = [inertAttributes(element), element.baseURI, this.#boxOf(element)];
    const { currentSrc, naturalWidth, isContentEditable } = /** @type {HTMLImageElement} */ (element);
    const isChosen = element.localName === "img" && is(element, "[srcset], picture > *");
    if (element.localName === "img" && currentSrc) attributes.set("src", currentSrc);
    const drawn = box ? pictureAttributes(element) : {};
    for (const [name, value] of Object.entries(drawn)) attributes.set(name, value);
    const isField = showsValue(element);
    const isEmptied = isContentEditable || is(element, "select, video, object, embed") || Boolean(closedRoot(element));
    /** @type {FrozenElement} */
    const frozen = {
      ...{ tag: element.localName, attributes, base, box, isField, losesSize: isChosen || isEmptied },
      style: { statements: parseCss(attributes.get("style") ?? ""), base },
      size: isEmptied || is(element, REPLACED) ? sizeOf(element) : "",
      labels: [
        ...(is(element, "img") && !naturalWidth ? ["alt"] : []),
        ...(is(element, "input, textarea") && !isField ? [is(element, BUTTONS) ? "value" : "placeholder"] : []),
      ],
    };
    this.elements.set(element, frozen);
    if (element.namespaceURI !== XHTML) frozen.drawing = this.#drawing(element);
    const framed = box && frameDocument(element);
    if (framed?.documentElement) frozen.frame = this.#freeze(framed);
    if (element.localName === "a" && !isContentEditable) frozen.link = box ?? this.#boxWithin(element);
    // The file of a blurred picture is sharp.
    if (this.#blurred.has(element)) return Object.assign(frozen, { labels: [] });
    this.#noteLooks(element, frozen);
    const sources = ["src", "poster", "background", ...(is(element, "image, use") ? ["href", "xlink:href"] : [])];
    if (element.localName === "object") sources.push("data");
    const own = [...sources.flatMap((name) => attributes.get(name) ?? []), ...literalsIn(drawn.style ?? "").addresses];
    if (box) for (const address of own) note(this.pictures, fileAddress(address, base), box);
    return frozen;
  }

  /**
   * An element with no area of its own shows by what it holds.
   * @type {(node: Node) => Rect | undefined}
   */
  #boxWithin(node) {
    for (const child of node.childNodes) {
      const box = this.#boxOf(child) ?? this.#boxWithin(child);
      if (box) return box;
    }
    return undefined;
  }

  /** @param {Element} element */
  #drawing(element) {
    const outer = element.parentElement && this.elements.get(element.parentElement)?.drawing;
    const box = outer ? outer.box : this.#boxOf(element);
    const isDrawn = getComputedStyle(element).display === "contents" || isSeen(element);
    return { box: isDrawn ? box : undefined, ids: [...(outer?.ids ?? []), ...(element.id ? [element.id] : [])] };
  }

  /**
   * Notes the pictures and texts that styles draw on an element.
   * @type {(element: Element, frozen: FrozenElement) => void}
   */
  #noteLooks(element, { box, base, attributes, labels }) {
    // The background of these two fills the window.
    const isGround = is(element, "html, body") && !box;
    if (!box && !isGround && (this.#clipped.has(element) || !isSeen(element))) return;
    const rect = box ?? pageRect(element.getBoundingClientRect(), element.ownerDocument);
    // An element with no area may still place its `::before` in sight, and a rule may be one pixel high.
    const isThin = Math.min(rect.width, rect.height) <= 1 && rect.x + rect.width >= 0 && rect.y + rect.height >= 0;
    if (!box && !isGround && !isThin) return;
    const hasOwnLooks = isGround || rect.width * rect.height > 1;
    for (const pseudo of [...(hasOwnLooks ? [null] : []), "::before", "::after"]) {
      const style = getComputedStyle(element, pseudo);
      if (pseudo && (style.content === "none" || !isPainted(style, rect, this.reading.layout.width))) continue;
      const isPutAway = parseFloat(style.fontSize) <= SLIVER || parseFloat(style.textIndent) < -999;
      const isLegible = pseudo && !isPutAway && hasInk(element, style);
      for (const name of PICTURE_PROPERTIES) {
        const value = style.getPropertyValue(name);
        if (!value.includes('"')) continue;
        const { addresses, strings } = literalsIn(value);
        for (const address of addresses) note(this.pictures, fileAddress(address, base), rect);
        if (isLegible || !pseudo) for (const text of strings) note(this.generated, text, rect);
      }
      if (!isLegible) continue;
      // Chromium gives the value of an `attr()`, and Firefox its name.
      const said = literalsIn(style.content).strings.join("");
      for (const [name, value] of attributes) {
        if (style.content.includes(`attr(${name})`) || (value && said.includes(value))) labels.push(name);
      }
    }
  }
}

/** @type {(address: string, base: string) => string} */
export function fileAddress(address, base) {
  const url = URL.parse(address, base)?.href ?? "";
  return url.startsWith("data:") ? url : url.split("#")[0];
}

/** @type {(places: Map<string, Rect[]>, key: string, rect: Rect) => void} */
function note(places, key, rect) {
  if (!places.get(key)?.push(rect)) places.set(key, [rect]);
}

/** @type {(node: Node, style: CSSStyleDeclaration) => boolean} */
function isClippedAway(node, style) {
  const frame = /** @type {Element} */ (node);
  // A frame with no room inside still has its border.
  if (is(frame, "iframe") && Math.min(frame.clientWidth, frame.clientHeight) <= SLIVER) return true;
  return isWiped(style, () => frame.getBoundingClientRect()) || isTurnedAway(frame, style);
}

/** @param {Element} element */
function sizeOf(element) {
  const { width, height, display } = getComputedStyle(element);
  if (!width.endsWith("px") || !height.endsWith("px")) return "";
  // An image with no source is an ordinary inline element.
  const box = display === "inline" ? "display:inline-block;" : "";
  return `${box}width:${width}!important;height:${height}!important;`;
}
