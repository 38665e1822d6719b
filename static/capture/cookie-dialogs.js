/** Finds and hides what asks for consent to cookies. It answers nothing on anybody's behalf. */

import { countTextsAround } from "./layers.js";
import { DIALOGS, allElements, follows, is, rememberStyle } from "./page-tree.js";
import { dropVeilingClass, isVeil, veiledParts } from "./veils.js";

const CONSENT_NAME = /cookie|consent|gdpr|rgpd|\bcmp\b|onetrust|didomi|usercentrics|sp_message|truste/i;
const CONSENT_TEXT = /cookie|consent|traceurs|témoins|privacy|privacidad|datenschutz|куки|クッキー|쿠키/i;
const ANSWER =
  /^\W*(ok|okay|yes|i |got it|ac+ept|agree|allow|reject|decline|understood|tout |j.accepte|refuser|d.accord|rechazar|entendido|de acuerdo|alle |akzept|zustimm|einverstanden|accett|aceit|akkoord|принять|同意|接受|동의)/i;
const CONTROLS = "button, a, [role=button], input[type=button], input[type=submit]";
const PAGE_PARTS = "main, article, nav, [role=main], [role=navigation]";
const MAX_DIALOG_CHARACTERS = 6000;

/**
 * Hides the cookie dialogs with their backdrops and blur, and lets the page scroll again.
 * @param {Set<Element>} [spared] What the person has opened on purpose.
 * @returns {{count: number, restore: () => void}}
 */
export function hideCookieDialogs(spared = new Set()) {
  const elements = allElements().filter((element) => element.ownerDocument === document && !spared.has(element));
  const floating = elements.filter(floats);
  const dialogs = floating.filter(asksForConsent);
  /** @type {(() => void)[]} */
  const undo = [];
  /** @type {(element: HTMLElement, name: string, value: string) => void} */
  const force = (element, name, value) => {
    undo.unshift(rememberStyle(element));
    element.style.setProperty(name, value, "important");
  };
  if (dialogs.length) {
    for (const element of dialogs) force(element, "display", "none");
    const outermost = elements.filter((element) => element.parentElement === document.body);
    const shades = outermost.filter((element) => isVeil(getComputedStyle(element)));
    for (const element of new Set([...floating, ...shades])) if (isBackdrop(element)) force(element, "display", "none");
    for (const root of [document.documentElement, document.body]) {
      const { overflowY, position } = getComputedStyle(root);
      if (overflowY === "hidden") force(root, "overflow", "visible");
      if (position === "fixed") force(root, "position", "static");
    }
    for (const { element, property, clear } of veiledParts(elements)) force(element, property, clear);
    for (const element of [document.documentElement, document.body, ...outermost]) {
      const putBack = dropVeilingClass(element);
      if (putBack) undo.unshift(putBack);
    }
  }
  return { count: dialogs.length, restore: () => undo.forEach((step) => step()) };
}

/** @param {HTMLElement} element */
export function floats(element) {
  const { position } = getComputedStyle(element);
  const isLifted = follows(position) || (position === "absolute" && is(element, DIALOGS));
  return isLifted && element !== element.ownerDocument.body && element.checkVisibility();
}

/** @param {HTMLElement} element */
export function asksForConsent(element) {
  const text = element.innerText ?? "";
  if (text.length > MAX_DIALOG_CHARACTERS || element.querySelector(PAGE_PARTS)) return false;
  const names = [element, ...element.querySelectorAll("iframe")].flatMap((part) =>
    ["id", "class", "aria-label", "title", "src"].map((name) => part.getAttribute(name)),
  );
  const isNamed = CONSENT_NAME.test(names.join(" "));
  const controls = [...element.querySelectorAll(CONTROLS)];
  const answers = controls.some((control) => ANSWER.test(control.textContent || control.getAttribute("value") || ""));
  // A header's link to "Privacy" is no question: the words must stand in running text.
  const prose = controls.reduce((rest, control) => rest.replace(control.textContent?.trim() ?? "", ""), text);
  const asks = CONSENT_TEXT.test(prose);
  return isNamed ? asks || answers || !text.trim() : asks && answers;
}

/** @param {HTMLElement} element */
function isBackdrop(element) {
  const { width, height } = element.getBoundingClientRect();
  const coversWindow = width >= innerWidth * 0.9 && height >= innerHeight * 0.9;
  if (!coversWindow || element.innerText?.trim() || element.querySelector("img, video, canvas")) return false;
  const style = getComputedStyle(element);
  if (style.pointerEvents === "none") return isVeil(style) && Number(style.zIndex) > 1;
  const { over, beneath } = countTextsAround([element]);
  if (over || beneath) return beneath > over;
  // A dialog may have made the page's text deaf to the pointer, and so to this test.
  return style.position === "fixed" && !(Number(style.zIndex) < 0);
}

/**
 * Hides what the person who captures has named.
 * @param {string} selector
 */
export function hideMatching(selector) {
  const matching = allElements().filter((element) => is(element, selector));
  for (const element of matching) element.style.setProperty("display", "none", "important");
}
