/**
 * Scripts can nest elements in ways that an HTML parser takes apart, such as a `<div>` in a `<p>`. A splint is an
 * element with no box that is written around them, so that they stay in place. `pageseg/dom/parser.py` knows splints too.
 */

import { XHTML, allElements, domProperty, is, isElement } from "./page-tree.js";

const SPLINT_ATTRIBUTE = "data-mob-splint";
const SPLINT_STYLE = "all:inherit!important;display:contents!important";
/** From inside it, the parser does not see the elements around. Browsers give it no other meaning. */
const BLIND_SPLINT = "applet";

const HEADING_TAGS = "h1 h2 h3 h4 h5 h6";
const SECTION_TAGS =
  "article aside blockquote center dd details dir dl dt fieldset figcaption figure footer form header hgroup hr li " +
  `listing main menu nav ol pre section summary table ul xmp ${HEADING_TAGS}`;
const LINK_SCOPES = `${BLIND_SPLINT} caption marquee object td th`;
const PARSER_SCOPES = `${LINK_SCOPES} select svg table`;
/** An `inner` tag ends an open `outer` one, unless one of the `scopes` lies between them. */
const CLASHES = [
  ["p", `${SECTION_TAGS} address dialog div p search`, `${PARSER_SCOPES} button`],
  ["a", "a", LINK_SCOPES],
  ["button", "button", PARSER_SCOPES],
  ["nobr", "nobr", PARSER_SCOPES],
  ["li", "li", `${PARSER_SCOPES} ${SECTION_TAGS} button`],
  ["dd dt", "dd dt", `${PARSER_SCOPES} ${SECTION_TAGS} button`],
].map((lists) => {
  const [outer, inner, scopes] = lists.map((tags) => new Set(tags.split(" ")));
  return { outer, inner, scopes };
});
const HEADINGS = new Set(HEADING_TAGS.split(" "));

/** Each leads to the next level of a table, and the last one out of it. */
const TABLE_STEPS = ["table", "tbody", "tr", "td"];
const LEVEL_INSIDE = new Map(Object.entries({ table: 1, thead: 2, tbody: 2, tfoot: 2, tr: 3 }));
const LEVEL_NEEDED = new Map(
  Object.entries({ caption: 1, colgroup: 1, col: 1, thead: 1, tbody: 1, tfoot: 1, tr: 2, td: 3, th: 3 }),
);
const STAYS_IN_TABLE = "script, style, template, input[type=hidden i], form:empty:not(form form)";

/**
 * Gives a function that lists a node's children, between the tags of the splints that they need. Parents come first.
 * @returns {(parent: Node) => (Node | string)[]}
 */
export function splinter() {
  /** @type {Map<Node, typeof CLASHES>} */
  const openIn = new Map();
  return (parent) => {
    const [parentTag, open] = [parsedTag(parent), openIn.get(parent) ?? []];
    /** @type {(Node | string)[]} */
    const items = [];
    /** @type {string[]} */
    let current = [];
    let isAfterForm = false;
    for (let child = domProperty(parent, "firstChild"); child; child = domProperty(child, "nextSibling")) {
      if (isElement(child) || /[^\t\n\f\r ]/.test(child.nodeType === Node.TEXT_NODE ? (child.nodeValue ?? "") : "")) {
        const tag = parsedTag(child);
        const splints = splintsFor(child, tag, parentTag, open);
        // Siblings share their splints, so that styles still count them. But only its splint's end closes a form.
        if (isAfterForm || String(splints) !== String(current)) items.push(endTags(current), startTags(splints));
        current = splints;
        isAfterForm = tag === "form";
        // The parser skips a form until it has seen the end of the last one.
        if (isAfterForm && splints.length) items.push("</form>");
        const openInChild = [...splints, tag].reduce(openInside, open);
        if (openInChild.length && tag) openIn.set(child, openInChild);
      }
      items.push(child);
    }
    if (current.length) items.push(endTags(current));
    return items;
  };
}

/** Gives a page that is replayed the very tree that was captured. */
export function removeSplints() {
  const splints = `:is(${BLIND_SPLINT}, ${TABLE_STEPS.join()})[${SPLINT_ATTRIBUTE}]`;
  for (const splint of allElements().filter((element) => is(element, splints))) {
    while (splint.firstChild) splint.before(splint.firstChild);
    splint.remove();
  }
}

/**
 * From the outermost one inwards.
 * @type {(node: Node, tag: string, parentTag: string, open: typeof CLASHES) => string[]}
 */
function splintsFor(node, tag, parentTag, open) {
  const [from, to] = [LEVEL_INSIDE.get(parentTag) ?? 0, LEVEL_NEEDED.get(tag) ?? 0];
  if (parentTag === "colgroup" || (from && isElement(node) && is(node, STAYS_IN_TABLE))) return [];
  const steps = [];
  for (let level = from; level !== to; level = (level + 1) % TABLE_STEPS.length) steps.push(TABLE_STEPS[level]);
  if (from) return steps;
  const first = steps[0] ?? tag;
  const clashes =
    open.some(({ inner }) => inner.has(first)) ||
    (HEADINGS.has(tag) && HEADINGS.has(parentTag)) ||
    (tag === "form" && isElement(node) && is(node, "form form, :has(form)"));
  return clashes ? [BLIND_SPLINT, ...steps] : steps;
}

/** @type {(open: typeof CLASHES, tag: string) => typeof CLASHES} */
function openInside(open, tag) {
  return CLASHES.filter((clash) => clash.outer.has(tag) || (open.includes(clash) && !clash.scopes.has(tag)));
}

/**
 * Empty for what is no element. To the parser, all of SVG and MathML is alike.
 * @param {Node} node
 */
function parsedTag(node) {
  if (!isElement(node)) return "";
  return node.namespaceURI === XHTML ? domProperty(node, "nodeName").toLowerCase() : "svg";
}

/** @param {string[]} splints */
function startTags(splints) {
  return splints.map((tag) => `<${tag} ${SPLINT_ATTRIBUTE} style="${SPLINT_STYLE}">`).join("");
}

/** @param {string[]} splints */
function endTags(splints) {
  return splints.reduce((tags, tag) => `</${tag}>${tags}`, "");
}
