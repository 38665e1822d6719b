/** The list of fields: ticking many, filtering, and sending its buttons and types without a reload. */
import { byId, save, say, workbench } from "./workbench.js";

const form = /** @type {HTMLFormElement} */ (byId("field-list"));
const filter = /** @type {HTMLInputElement | null} */ (document.getElementById("field-filter"));
/**
 * It outlives the lines, which a refresh replaces.
 * @type {Set<string>}
 */
const ticked = new Set();

const lines = () => [.../** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("#field-lines > tr"))];

function show() {
  const wanted = filter?.value.trim().toLowerCase() ?? "";
  for (const line of lines()) {
    const { field = "", name = "", example = "" } = line.dataset;
    const tick = /** @type {HTMLInputElement | null} */ (line.querySelector("[name=ticked]"));
    if (tick) tick.checked = ticked.has(field);
    // A ticked line stays in sight, since the buttons act on it.
    line.hidden = !ticked.has(field) && !`${name} ${example}`.toLowerCase().includes(wanted);
    line.querySelector("select")?.removeAttribute("disabled");
  }
  byId("no-field-found").hidden = lines().some((line) => !line.hidden);
}

/** @param {Record<string, string>} change */
async function send(change) {
  const failure = await save(change);
  say(byId("field-list-error"), failure);
  return !failure;
}

form.addEventListener("change", async (event) => {
  const control = /** @type {HTMLInputElement} */ (event.target);
  const line = /** @type {HTMLElement | null} */ (control.closest("[data-field]"));
  const { field = "", type = "" } = line?.dataset ?? {};
  if (control.name === "ticked") {
    if (control.checked) ticked.add(field);
    else ticked.delete(field);
  } else if (line && !(await send({ change: "types", [control.name.replace(/:\w+:/, "::")]: control.value }))) {
    control.value = type;
  }
});

form.addEventListener("click", (event) => {
  // The second press of a double click may come after the answer to the first.
  if (event.detail > 1 && event.target instanceof HTMLButtonElement) event.preventDefault();
  const which = /** @type {Element} */ (event.target).getAttribute("data-tick");
  if (!which) return;
  if (which === "none") ticked.clear();
  else for (const line of lines()) if (!line.hidden) ticked.add(line.dataset.field ?? "");
  show();
});

let isSending = false;
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  const sent = [...ticked];
  // One value, since a server takes only so many.
  if (await send({ change: /** @type {HTMLButtonElement} */ (event.submitter).value, ticked: sent.join("\n") })) {
    for (const field of sent) ticked.delete(field);
    show();
  }
  isSending = false;
});

// Enter in the filter or on a tick box would press the first button, which drops fields.
form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target instanceof HTMLInputElement) event.preventDefault();
});
filter?.addEventListener("input", show);
workbench.addEventListener("refreshed", show);
show();
