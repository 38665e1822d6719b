/** Nestings that scripts or faulty markup can make, and that are taken apart when the page's HTML is read again. */

import { domProperty, is } from "./page-tree.js";

const ENDS_A_PARAGRAPH =
  "address, article, aside, blockquote, center, details, dialog, div, dl, fieldset, figure, footer, form, " +
  "h1, h2, h3, h4, h5, h6, header, hr, li, main, menu, nav, ol, p, pre, section, ul";
/** From inside these, the parser does not see the elements around. */
const SCOPES = "caption, td, th, marquee, object, svg, math";
const NESTINGS = [
  { inner: "form", outer: "form", scopes: "svg" },
  { inner: "a", outer: "a", scopes: SCOPES },
  { inner: "button", outer: "button", scopes: SCOPES },
  { inner: ENDS_A_PARAGRAPH, outer: "p", scopes: `${SCOPES}, button` },
];

/**
 * @param {Document} page
 * @returns {{inner: string, outer: string} | null} The tags of one such nesting.
 */
export function findMisnesting(page) {
  for (const { inner, outer, scopes } of NESTINGS) {
    for (const element of page.querySelectorAll(`${outer} :is(${inner})`)) {
      const around = Element.prototype.closest.call(domProperty(element, "parentElement"), `${outer}, ${scopes}`);
      if (around && is(around, outer)) return { inner: domProperty(element, "nodeName").toLowerCase(), outer };
    }
  }
  return null;
}
