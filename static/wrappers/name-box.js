/** The small form that opens at a value, and names its field. */
import { byId, fieldLine, save, say, workbench } from "./workbench.js";

const GAP = 8;

const box = /** @type {HTMLFormElement | null} */ (document.getElementById("name-box"));
const nameInput = /** @type {HTMLInputElement} */ (byId("name-box-name"));
const typeInput = /** @type {HTMLSelectElement} */ (byId("name-box-type"));

/** @typedef {{key: string, anchor: string, shownType: string, isSaving?: boolean}} Pick */
/** @type {Pick | null} */
let current = null;
/**
 * What was typed for a field and is not saved. Only Escape and Cancel discard it.
 * @type {Map<string, string>}
 */
const drafts = new Map();

/** It stands below its value, or above it where the window ends, and never leaves the window. */
function place() {
  const anchor = current && document.getElementById(current.anchor)?.getBoundingClientRect();
  if (!box || !anchor) return;
  const { clientWidth, clientHeight } = document.documentElement;
  const fitsBelow = anchor.bottom + box.offsetHeight + 2 * GAP < clientHeight;
  const top = fitsBelow ? anchor.bottom + GAP : anchor.top - box.offsetHeight - GAP;
  box.style.left = `${Math.max(GAP, Math.min(anchor.left, clientWidth - box.offsetWidth - GAP))}px`;
  box.style.top = `${Math.max(GAP, Math.min(top, clientHeight - box.offsetHeight - GAP))}px`;
}

/** @param {string} message */
function showError(message) {
  say(byId("name-box-error"), message);
  nameInput.ariaInvalid = String(Boolean(message));
  place();
}

/**
 * @param {string[]} keys Other fields at the same place, such as the address of the link that a text is.
 * @param {string} key
 * @param {Element} anchor
 */
function offerOthers(keys, key, anchor) {
  const buttons = keys.map((other) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "small" });
    button.textContent = fieldLine(other)?.dataset.name ?? other;
    button.addEventListener("click", () => openNameBox(other, anchor, [key, ...keys.filter((each) => each !== other)]));
    return button;
  });
  byId("name-box-others").replaceChildren(...buttons);
  /** @type {HTMLElement} */ (byId("name-box-others").parentElement).hidden = !keys.length;
}

/**
 * @param {string} key
 * @param {Element} anchor It has an id, by which it is found again after a refresh.
 * @param {string[]} others
 */
export function openNameBox(key, anchor, others = []) {
  const field = fieldLine(key)?.dataset;
  if (!box || !field) return;
  current = { key, anchor: anchor.id, shownType: field.type ?? "" };
  nameInput.value = drafts.get(key) ?? field.suggestion ?? "";
  typeInput.value = current.shownType;
  /** @type {HTMLElement} */ (typeInput.parentElement).hidden = !field.type;
  byId("name-box-keep").hidden = !field.type;
  byId("name-box-rename").hidden = Boolean(field.type) && !document.getElementById("all-kept");
  byId("name-box-drop").hidden = !("kept" in field);
  offerOthers(others, key, anchor);
  box.classList.add("floating");
  box.hidden = false;
  showError("");
  nameInput.focus({ preventScroll: true });
  nameInput.select();
}

/** @returns {Element | null} What it stood at. */
export function closeNameBox() {
  const anchor = current && document.getElementById(current.anchor);
  current = null;
  if (box) box.hidden = true;
  return anchor;
}

function leave() {
  if (current) drafts.delete(current.key);
  /** @type {HTMLElement | null} */ (closeNameBox() ?? byId("kept"))?.focus({ preventScroll: true });
}

/** @param {string} change */
async function submit(change) {
  const pick = current;
  if (!pick || pick.isSaving) return;
  pick.isSaving = true;
  const name = nameInput.value;
  drafts.set(pick.key, name);
  // A type that was not touched is not sent, since another tab may have changed it.
  const type = typeInput.value === pick.shownType ? "" : typeInput.value;
  const failure = await save({ change, field: pick.key, name, type });
  pick.isSaving = false;
  if (!failure && drafts.get(pick.key) === name) drafts.delete(pick.key);
  if (current !== pick) {
    if (failure) say(byId("failure"), `${name}: ${failure}`);
  } else if (failure) {
    showError(failure);
    nameInput.focus({ preventScroll: true });
  } else {
    say(byId("failure"), "");
    leave();
  }
}

if (box) {
  box.hidden = true;
  box.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(/** @type {HTMLButtonElement | null} */ (event.submitter)?.value ?? "pick");
  });
  nameInput.addEventListener("input", () => current && drafts.set(current.key, nameInput.value));
  byId("name-box-cancel").addEventListener("click", (event) => {
    event.preventDefault();
    leave();
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && current && leave());
  document.addEventListener("scroll", place, { capture: true, passive: true });
  workbench.addEventListener("refreshed", place);
  addEventListener("resize", place);
}
