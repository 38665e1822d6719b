/** The viewer on a capture's page: switching without a reload, staying current, and linking blocks to their rows. */
import { fetchDocument, pause } from "./fetching.js";

const PENDING_DELAY = 700;
const IDLE_DELAY = 4000;

const viewer = () => /** @type {HTMLElement} */ (document.getElementById("viewer"));
let shownMarkup = viewer().outerHTML;

async function refresh() {
  const search = location.search;
  const fresh = (await fetchDocument(viewer().dataset.source + search))?.getElementById("viewer");
  if (!fresh || search !== location.search || fresh.outerHTML === shownMarkup) return;
  shownMarkup = fresh.outerHTML;
  const focused = document.activeElement?.id;
  viewer().replaceWith(fresh);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/**
 * @param {Event} event
 * @returns {string | undefined} The number of the first pane's block whose shape or row the event is on.
 */
function blockOf(event) {
  const selector = '#viewer [data-pane="1"] [data-block], #viewer tr[data-block]';
  const found = event.target instanceof Element ? event.target.closest(selector) : null;
  return found?.getAttribute("data-block") ?? undefined;
}

/** @param {Event} event */
function light(event) {
  const number = blockOf(event);
  for (const part of viewer().querySelectorAll('[data-pane="1"] [data-block], tr[data-block]')) {
    part.classList.toggle("lit", part.getAttribute("data-block") === number);
  }
}

/** @param {string} number */
async function toggleContent(number) {
  const row = /** @type {HTMLTableRowElement} */ (viewer().querySelector(`tr[data-block="${number}"]`));
  const opener = /** @type {HTMLElement} */ (row.querySelector("button"));
  const wasOpen = opener.ariaExpanded === "true";
  viewer().querySelector(".block-content")?.closest("tr")?.remove();
  for (const button of viewer().querySelectorAll("tr[data-block] button")) button.ariaExpanded = "false";
  if (wasOpen) return;
  opener.ariaExpanded = "true";
  const query = new URLSearchParams(location.search);
  query.set("block", number);
  const content = (await fetchDocument(`${viewer().dataset.content}?${query}`))?.querySelector(".block-content");
  if (!content || opener.ariaExpanded !== "true") return;
  const details = document.createElement("tr");
  const cell = details.insertCell();
  cell.colSpan = row.cells.length;
  cell.append(content);
  row.after(details);
  details.scrollIntoView({ block: "nearest" });
}

document.addEventListener("change", (event) => {
  const form = /** @type {HTMLSelectElement} */ (event.target).form;
  if (form?.id !== "viewer-choices") return;
  const choices = [...new FormData(form)].filter(([, value]) => value).map(([name, value]) => [name, String(value)]);
  history.replaceState(null, "", `?${new URLSearchParams(choices)}`);
  refresh();
});
document.addEventListener("pointerover", light);
document.addEventListener("focusin", light);
document.addEventListener("click", (event) => {
  const number = blockOf(event);
  if (number) toggleContent(number);
});

for (;;) {
  await pause(viewer().hasAttribute("data-pending") ? PENDING_DELAY : IDLE_DELAY);
  if (!document.hidden && !viewer().querySelector("details[open]")) await refresh();
}
