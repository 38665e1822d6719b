/** What a dialog lays over the page to make people answer it: a backdrop, a blur, a dimming. */

const VEILING_FILTER = /blur\((?!0px)|brightness\(0|opacity\(0/;
const TRANSLUCENT = /^rgba\(.*, 0\.\d+\)$|\/ 0\.\d+\)$/;

/**
 * The elements that hold most of the page's text from its top down, and are all blurred or dimmed alike.
 * A decoration holds no text, and a paywall starts further down.
 * @param {HTMLElement[]} elements
 * @returns {{element: HTMLElement, property: string, clear: string}[]}
 */
export function veiledParts(elements) {
  /** @type {Map<string, {element: HTMLElement, property: string, clear: string}[]>} */
  const groups = new Map();
  /** @type {(key: string, element: HTMLElement, property: string, clear: string) => void} */
  const add = (key, element, property, clear) => {
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push({ element, property, clear });
  };
  for (const element of elements) {
    const { filter, opacity } = getComputedStyle(element);
    if (VEILING_FILTER.test(filter)) add(filter, element, "filter", "none");
    if (opacity !== "0" && opacity !== "1" && element.offsetWidth > innerWidth / 3)
      add(opacity, element, "opacity", "1");
  }
  const characters = groups.size ? document.body.innerText.length : 0;
  return [...groups.values()]
    .filter((group) => {
      const holding = group.map(({ element }) => element).filter((element) => element.innerText?.trim());
      const held = holding.reduce((sum, element) => sum + element.innerText.length, 0);
      const startsHigh = holding.some((element) => element.getBoundingClientRect().top + scrollY < innerHeight / 3);
      return startsHigh && held >= characters / 2;
    })
    .flat();
}

/**
 * Whether a style is that of a see-through layer over the whole window.
 * @param {CSSStyleDeclaration} style
 */
export function isVeil({ position, display, width, height, zIndex, backgroundColor, backdropFilter, opacity }) {
  const isLifted = (position === "fixed" || position === "absolute") && display !== "none" && !(Number(zIndex) < 0);
  const covers = parseFloat(width) >= innerWidth * 0.9 && parseFloat(height) >= innerHeight * 0.9;
  return isLifted && covers && (backdropFilter !== "none" || TRANSLUCENT.test(backgroundColor) || Number(opacity) < 1);
}

/**
 * Takes away the class that draws a veil as a pseudo-element, which no inline style can reach.
 * @param {HTMLElement} element
 * @returns {(() => void) | null} Puts it back.
 */
export function dropVeilingClass(element) {
  const isVeiled = () =>
    ["::before", "::after"].some((part) => {
      const style = getComputedStyle(element, part);
      return style.content !== "none" && isVeil(style);
    });
  if (!isVeiled()) return null;
  for (const owner of new Set([element, element.ownerDocument.body, element.ownerDocument.documentElement])) {
    const before = owner.getAttribute("class") ?? "";
    for (const name of [...owner.classList].reverse()) {
      owner.classList.remove(name);
      if (!isVeiled()) return () => owner.classList.add(name);
      owner.setAttribute("class", before);
    }
  }
  return null;
}
