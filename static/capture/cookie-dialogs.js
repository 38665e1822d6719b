/** Finds and hides what asks for consent to cookies. It answers nothing on anybody's behalf. */

import { allElements, is, rememberStyle } from "./page-tree.js";

const CONSENT_NAME = /cookie|consent|gdpr|rgpd|\bcmp\b|onetrust|didomi|usercentrics|sp_message|truste/i;
const CONSENT_TEXT = /cookie|consent|traceurs|témoins|privacy|privacidad|datenschutz|куки|クッキー|쿠키/i;
const ANSWER =
  /^\W*(ok|okay|yes|i |got it|ac+ept|agree|allow|reject|decline|understood|tout |j.accepte|refuser|d.accord|rechazar|entendido|de acuerdo|alle |akzept|zustimm|einverstanden|accett|aceit|akkoord|принять|同意|接受|동의)/i;
const CONTROLS = "button, a, [role=button], input[type=button], input[type=submit]";
const DIALOGS = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true]";
const PAGE_PARTS = "main, article, nav, [role=main], [role=navigation]";
const MAX_DIALOG_CHARACTERS = 6000;

/**
 * Hides the cookie dialogs with their backdrops, and lets the page scroll again.
 * @param {Document} [page]
 * @returns {{count: number, restore: () => void}}
 */
export function hideCookieDialogs(page = document) {
  const floating = allElements(page).filter((element) => element.ownerDocument === page && floats(element));
  const dialogs = floating.filter(asksForConsent);
  /** @type {(() => void)[]} */
  const undo = [];
  /** @type {(element: HTMLElement, name: string, value: string) => void} */
  const force = (element, name, value) => {
    undo.unshift(rememberStyle(element));
    element.style.setProperty(name, value, "important");
  };
  if (dialogs.length) {
    for (const element of [...dialogs, ...floating.filter(isBackdrop)]) force(element, "display", "none");
    for (const root of [page.documentElement, page.body]) {
      const { overflowY, position } = getComputedStyle(root);
      if (overflowY === "hidden") force(root, "overflow", "visible");
      if (position === "fixed") force(root, "position", "static");
    }
  }
  return { count: dialogs.length, restore: () => undo.forEach((step) => step()) };
}

/** @param {HTMLElement} element */
function floats(element) {
  const { position } = getComputedStyle(element);
  const isLifted = position === "fixed" || position === "sticky" || (position === "absolute" && is(element, DIALOGS));
  return isLifted && element !== element.ownerDocument.body && element.checkVisibility();
}

/** @param {HTMLElement} element */
function asksForConsent(element) {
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
  const isBehindPage = Number(getComputedStyle(element).zIndex) < 0;
  return coversWindow && !isBehindPage && !element.innerText?.trim() && !element.querySelector("img, video, canvas");
}

/**
 * Hides what the person who captures has named.
 * @param {string} selector
 * @param {Document} [page]
 * @returns {boolean} False where the selector is not valid.
 */
export function hideMatching(selector, page = document) {
  try {
    const matching = allElements(page).filter((element) => is(element, selector));
    for (const element of matching) element.style.setProperty("display", "none", "important");
    return true;
  } catch {
    return false;
  }
}
