/** A wrapper's page: a click on a value, on the screenshot or in a table, lights it and names its field. */
import "./field-list.js";
import { closeNameBox, openNameBox } from "./name-box.js";
import { chooseOutline, fieldsAt, showValue } from "./picture.js";
import { byId, save, say, showCapture, text, workbench } from "./workbench.js";

/** @param {string} name Of the text that says why a click shows or names nothing. Empty for none. */
const explain = (name) => say(byId("explanation"), name && text(name));

/**
 * @param {HTMLElement} value In the table. Its page's screenshot comes up, if it has one.
 * @param {string} key
 */
async function locate(value, key) {
  const { box = "" } = value.dataset;
  const capture = /** @type {HTMLElement} */ (value.closest("tr")).dataset.capture;
  if (!capture) return;
  if (byId("picture").dataset.part !== capture) say(byId("failure"), await showCapture(capture));
  explain(showValue(key, box) ? "" : "notDrawn");
}

/** @param {MouseEvent} event */
async function onClick(event) {
  const target = /** @type {Element} */ (event.target);
  if (target.closest("#name-box")) return;
  const link = /** @type {HTMLElement | null} */ (target.closest("a[data-capture]"));
  const picked = /** @type {HTMLElement | null} */ (target.closest("[data-picks], .outline[data-field]"));
  if (link || picked) event.preventDefault();
  explain("");
  if (!picked) {
    closeNameBox();
    if (link) say(byId("failure"), await showCapture(link.dataset.capture ?? ""));
    else if (target.closest("#picture-frame svg")) explain(target.closest(".outline") ? "unplaced" : "noField");
    return;
  }
  const key = picked.dataset.picks ?? picked.dataset.field ?? "";
  const isOutline = picked.matches(".outline");
  openNameBox(key, picked, isOutline ? fieldsAt(event).filter((other) => other !== key) : []);
  if (isOutline) chooseOutline(picked);
  else if ("box" in picked.dataset) await locate(picked, key);
  else showValue(key);
}

/** @param {SubmitEvent} event Of a form that makes one change, such as "Keep all". */
async function onSubmit(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (!form.hasAttribute("data-saves")) return;
  event.preventDefault();
  const change = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  say(byId("failure"), await save(change));
  if (document.activeElement === document.body) byId("kept").focus({ preventScroll: true });
}

workbench.addEventListener("click", onClick);
workbench.addEventListener("submit", onSubmit);
// The second press of a double click would take the focus from the name box.
workbench.addEventListener("mousedown", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.detail > 1 && target.closest("[data-picks], .outline")) event.preventDefault();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") for (const id of ["explanation", "failure"]) say(byId(id), "");
});
workbench.classList.add("scripted");
