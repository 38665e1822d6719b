/** Style sheets that a capture adds. They are no part of the page, and its CSP does not stop them. */

/** For each document, its sheets by their rules. @type {WeakMap<Document, Map<string, CSSStyleSheet>>} */
const sheetsOfPages = new WeakMap();
/** @type {WeakSet<CSSStyleSheet>} */
export const ownSheets = new WeakSet();

/**
 * Does nothing where the root has these rules already.
 * @param {Document | ShadowRoot} root
 * @param {string} rules
 */
export function addOwnSheet(root, rules) {
  const page = root.ownerDocument ?? /** @type {Document} */ (root);
  if (!page.defaultView) return;
  const sheets = sheetsOfPages.get(page) ?? new Map();
  if (!sheets.has(rules)) {
    const made = new page.defaultView.CSSStyleSheet();
    // In a layer, `!important` outranks the page's own.
    made.replaceSync(`@layer {${rules}}`);
    ownSheets.add(made);
    sheetsOfPages.set(page, sheets.set(rules, made));
  }
  const sheet = sheets.get(rules);
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}
