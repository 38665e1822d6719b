/** The screenshot with its values outlined: which are lit, moving among them by key, and what lies under a click. */
import { byId, fieldLine, workbench } from "./workbench.js";

/** @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, Home: -Infinity, End: Infinity };
const SAME_LINE = 6;

/** @returns {SVGAElement[]} */
const outlines = () => [.../** @type {NodeListOf<SVGAElement>} */ (workbench.querySelectorAll(".outline[data-field]"))];

/** @param {Element} outline */
function cornerOf(outline) {
  const { x, y } = /** @type {SVGRectElement} */ (outline.querySelector("rect"));
  return { x: x.baseVal.value, line: Math.round(y.baseVal.value / SAME_LINE) };
}

/** They are drawn from the largest to the smallest, so that a click reaches each. */
function inReadingOrder() {
  const placed = outlines().map((outline) => ({ outline, ...cornerOf(outline) }));
  return placed.sort((one, other) => one.line - other.line || one.x - other.x).map(({ outline }) => outline);
}

/**
 * The picture is one stop of the Tab key.
 * @param {Element | undefined} stop
 */
function makeTabStop(stop) {
  for (const outline of outlines()) outline.tabIndex = outline === stop ? 0 : -1;
}

/** @type {string | undefined} */
let litField;

/** @param {string | undefined} key The field whose values are lit, on the picture and in the table. */
function lightField(key) {
  litField = key;
  for (const each of /** @type {NodeListOf<HTMLElement>} */ (workbench.querySelectorAll(".outline, th[data-field]"))) {
    each.classList.toggle("lit", key !== undefined && each.dataset.field === key);
  }
}

/** @param {Element} outline It comes to the middle of the frame, and the window stays. */
function centre(outline) {
  const frame = byId("picture-frame");
  const [inner, outer] = [outline.getBoundingClientRect(), frame.getBoundingClientRect()];
  frame.scrollBy(
    inner.left + inner.width / 2 - (outer.left + outer.width / 2),
    inner.top + inner.height / 2 - (outer.top + outer.height / 2),
  );
}

/** @param {Element} outline Its field is lit, and the Tab key comes back to it. */
export function chooseOutline(outline) {
  workbench.querySelector(".outline[aria-current]")?.removeAttribute("aria-current");
  outline.setAttribute("aria-current", "true");
  lightField(outline.getAttribute("data-field") ?? undefined);
  makeTabStop(outline);
}

/**
 * Brings one of a field's values into the frame.
 * @param {string} key
 * @param {string} [box] That value's place. By default the first.
 * @returns {boolean} Whether it is drawn.
 */
export function showValue(key, box) {
  const found = outlines().find(({ dataset }) => dataset.field === key && (box === undefined || dataset.box === box));
  lightField(key);
  if (!found) return false;
  chooseOutline(found);
  centre(found);
  return true;
}

/**
 * @param {MouseEvent} event
 * @returns {string[]} The fields under the pointer, the topmost first.
 */
export function fieldsAt(event) {
  const under = event.detail ? document.elementsFromPoint(event.clientX, event.clientY) : [];
  return [...new Set(under.flatMap((each) => each.closest(".outline")?.getAttribute("data-field") ?? []))];
}

/** The picture stays through an edit, so that no click on it is lost. Only its marks change. */
function mark() {
  const isNarrowed = !document.getElementById("all-kept");
  /** @type {Map<string, DOMStringMap | undefined>} */
  const fields = new Map();
  for (const outline of outlines()) {
    const key = outline.dataset.field ?? "";
    if (!fields.has(key)) fields.set(key, fieldLine(key)?.dataset);
    const field = fields.get(key) ?? {};
    outline.classList.toggle("kept", isNarrowed && "kept" in field);
    /** @type {Element} */ (outline.querySelector("title")).textContent = `${field.name}: ${outline.dataset.text}`;
  }
  lightField(litField);
  openOnValue();
}

workbench.addEventListener("keydown", (event) => {
  const from = /** @type {Element} */ (event.target).closest(".outline");
  if (!from || !(event.key in STEPS) || event.altKey) return;
  event.preventDefault();
  const all = inReadingOrder();
  const next = all[Math.max(0, Math.min(all.findIndex((each) => each === from) + STEPS[event.key], all.length - 1))];
  chooseOutline(next);
  next.focus();
});

/** @type {string | undefined} */
let openedCapture;

/** A screenshot opens on the first of its values that the table shows, which may lie far down. */
function openOnValue() {
  const capture = byId("picture").dataset.part;
  if (capture === openedCapture) return;
  openedCapture = capture;
  const all = inReadingOrder();
  const headings = /** @type {NodeListOf<HTMLElement>} */ (workbench.querySelectorAll("th[data-field]"));
  const columns = new Set([...headings].map(({ dataset }) => dataset.field));
  const first = all.find(({ dataset }) => columns.has(dataset.field)) ?? all[0];
  if (!first) return;
  makeTabStop(first);
  centre(first);
}

workbench.addEventListener("change", (event) => {
  const stop = workbench.querySelector(".outline[tabindex='0']");
  if (stop && /** @type {Element} */ (event.target).id === "zoom") centre(stop);
});
workbench.addEventListener("refreshed", mark);
mark();
