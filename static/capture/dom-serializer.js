/** Writes a page as it now stands, as HTML that shows the same with no script. */

import { attributesNow } from "./dom-state.js";
import { pictureAttributes } from "./drawn-pictures.js";
import { ownSheets } from "./own-sheets.js";
import { CUT_ATTRIBUTE, OVERLAY_ATTRIBUTE, XHTML, domProperty, frameDocument, is, isElement } from "./page-tree.js";
import { splinter } from "./splints.js";

/** See `pageseg/dom/parser.py`. */
const FRAME_HTML = "data-mob-document";
const VOID_TAGS = new Set("area base br col embed frame hr img input link meta param source track wbr".split(" "));
const RAW_TEXT_TAGS = new Set(["style", "script", "xmp", "noembed", "noframes"]);
const EMPTIED_TAGS = new Set(["textarea", "iframe", "template", "canvas"]);
const LABELLED_BY_VALUE = new Set(["button", "submit", "reset"]);
const LEFT_OUT =
  "noscript, base, script:not([type*=json i]), meta[charset], meta[http-equiv], meta[name*=csrf i], " +
  `link[rel~=modulepreload], link[as=script], [${OVERLAY_ATTRIBUTE}]`;
const LEFT_OUT_ATTRIBUTE = /^(on[a-z]+|nonce|integrity|srcdoc)$|["'<>/=\s]/;
/** @type {Record<string, string>} */
const ESCAPES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/**
 * Says what is written of each node. A piece is HTML, or a function that gives it later.
 * @template {string | ((given: any) => string)} Piece
 * @typedef {object} DomWriter
 * @property {(element: Element) => string | null} replacement Null for an element that is written.
 * @property {(page: Document) => Piece} base
 * @property {(element: Element) => Piece} attributes
 * @property {(node: Node) => Piece} text
 * @property {(tag: string, text: string, owner: Node) => Piece} rawText
 */

/**
 * Open shadow roots become declarative ones, and frames that scripts wrote become `srcdoc`.
 * Scripts, comments and the values of form fields are left out.
 * @param {object} [options]
 * @param {Document} [options.page]
 * @param {Map<Element, string>} [options.standIns] The HTML of frames, and the pictures of canvases, that the page may
 *   not read.
 * @returns {string}
 */
export function serializeDom({ page = document, standIns = new Map() } = {}) {
  return domPieces(page, {
    replacement: (element) => (is(element, LEFT_OUT) ? "" : null),
    base: ({ baseURI }) => (/^https?:/.test(baseURI) ? `<base href="${escapeHtml(baseURI)}">` : ""),
    attributes: (element) => attributesText(archivedAttributes(element, standIns)),
    text: (node) => escapeHtml(node.nodeValue ?? ""),
    rawText,
  }).join("");
}

/**
 * @template {string | ((given: any) => string)} Piece
 * @param {Document} page
 * @param {DomWriter<Piece>} writer
 * @returns {(Piece | string)[]}
 */
export function domPieces(page, writer) {
  /** @type {(Piece | string)[]} */
  const parts = [page.doctype ? new XMLSerializer().serializeToString(page.doctype) : ""];
  /** @type {(Node | Piece | string)[]} */
  const stack = [page.documentElement];
  const splintedChildren = splinter();
  /** @type {(parent: Node) => void} */
  const pushChildren = (parent) => {
    for (const child of splintedChildren(parent).reverse()) stack.push(child);
  };
  /** @type {(root: Document | ShadowRoot) => void} */
  const pushAdoptedStyles = (root) => {
    const rules = adoptedRules(root);
    if (rules) stack.push("</style>", writer.rawText("style", rules, root), "<style>");
  };

  for (let item = stack.pop(); item !== undefined; item = stack.pop()) {
    if (typeof item !== "object") {
      parts.push(item);
    } else if (!isElement(item)) {
      if (item.nodeType === Node.TEXT_NODE || item.nodeType === Node.CDATA_SECTION_NODE) {
        parts.push(writer.text(item));
      } else if (item.previousSibling?.nodeType === Node.TEXT_NODE) {
        // Two text nodes would otherwise be read back as one, and paths would shift.
        parts.push("<!---->");
      }
    } else {
      const replacement = writer.replacement(item);
      if (replacement !== null) {
        parts.push(replacement);
        continue;
      }
      const isHtml = item.namespaceURI === XHTML;
      const tag = isHtml ? domProperty(item, "nodeName").toLowerCase() : item.localName;
      parts.push(`<${tag}`, writer.attributes(item), ">");
      if (isHtml && VOID_TAGS.has(tag)) continue;
      stack.push(`</${tag}>`);
      if (isHtml && RAW_TEXT_TAGS.has(tag)) parts.push(writer.rawText(tag, textOfRawElement(item), item));
      if (isHtml && (RAW_TEXT_TAGS.has(tag) || EMPTIED_TAGS.has(tag))) continue;
      // The parser drops a line break that follows <pre> at once.
      if (tag === "pre" && item.firstChild?.nodeValue?.startsWith("\n")) parts.push("\n");
      if (item === page.head) parts.push('<meta charset="utf-8">', writer.base(page));
      if (item === page.body) pushAdoptedStyles(page);
      pushChildren(item);
      if (item.shadowRoot) {
        stack.push("</template>");
        pushAdoptedStyles(item.shadowRoot);
        pushChildren(item.shadowRoot);
        parts.push('<template shadowrootmode="open">');
      }
    }
  }
  return parts;
}

/**
 * Those that can be written, and that run nothing.
 * @param {Element} element
 */
export function inertAttributes(element) {
  const isInert = (/** @type {string} */ name) => !LEFT_OUT_ATTRIBUTE.test(name) && name !== CUT_ATTRIBUTE;
  return new Map([...attributesNow(element)].filter(([name]) => isInert(name)));
}

/** @param {Map<string, string>} attributes */
export function attributesText(attributes) {
  return [...attributes].map(([name, value]) => ` ${name}="${escapeHtml(value)}"`).join("");
}

/**
 * @param {Element} element
 * @param {Map<Element, string>} standIns
 */
function archivedAttributes(element, standIns) {
  const attributes = inertAttributes(element);
  const isField = element.localName === "input";
  if (isField && !LABELLED_BY_VALUE.has(attributes.get("type")?.toLowerCase() ?? "")) attributes.delete("value");
  const framed = addresslessDocument(element);
  const srcdoc = element.localName === "iframe" && standIns.get(element);
  if (srcdoc || framed?.documentElement) {
    attributes.delete("src");
    attributes.set("srcdoc", srcdoc || serializeDom({ page: framed ?? undefined, standIns }));
  } else {
    const loaded = frameDocument(element);
    // The archive has the frame as its server sent it. This is for those who read its text.
    if (loaded?.documentElement && loaded.contentType.includes("html")) {
      attributes.set(FRAME_HTML, serializeDom({ page: loaded, standIns }));
    }
  }
  const picture = pictureAttributes(element, standIns.get(element));
  for (const [name, value] of Object.entries(picture)) attributes.set(name, value);
  if (picture.poster) attributes.delete("autoplay");
  return attributes;
}

/**
 * The document of a frame that no response holds.
 * @param {Element} element
 */
function addresslessDocument(element) {
  const source = element.localName === "iframe" ? element.getAttribute("srcdoc") : null;
  if (source === null) {
    return /^\s*(?!about:|javascript:|blob:)\S/i.test(element.getAttribute("src") ?? "")
      ? null
      : frameDocument(element);
  }
  try {
    return frameDocument(element) ?? new DOMParser().parseFromString(source, "text/html");
  } catch {
    // The page's CSP may forbid parsing text.
    return null;
  }
}

/** @param {Element} element */
function textOfRawElement(element) {
  const text = element.textContent ?? "";
  const sheet = /** @type {HTMLStyleElement} */ (element).sheet;
  // Scripts often fill an empty style element through its sheet.
  return sheet && !text.trim() ? rulesText(sheet) : text;
}

/** @param {Document | ShadowRoot} root */
function adoptedRules(root) {
  return Array.from(root.adoptedStyleSheets ?? [])
    .filter((sheet) => !ownSheets.has(sheet))
    .map(rulesText)
    .join("\n");
}

/** @param {CSSStyleSheet} sheet */
function rulesText(sheet) {
  return Array.from(sheet.cssRules, (rule) => rule.cssText).join("\n");
}

/**
 * @param {string} tag
 * @param {string} text
 */
export function rawText(tag, text) {
  return text.replace(new RegExp(`</(?=${tag})`, "gi"), "<\\/");
}

/** @param {string} text */
export function escapeHtml(text) {
  return text.replace(/[&<>"]/g, (character) => ESCAPES[character]);
}
