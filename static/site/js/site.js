/** What every page does: asking before a destructive form, closing menus, and following a job's progress. */
import { fetchDocument, isGone, pause } from "./fetching.js";

document.addEventListener("submit", (event) => {
  const question = /** @type {HTMLFormElement} */ (event.target).dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

/** @returns {HTMLDetailsElement[]} */
function openMenus() {
  return [.../** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll("details.menu[open]"))];
}

document.addEventListener("click", (event) => {
  for (const menu of openMenus()) menu.open = menu.contains(/** @type {Node} */ (event.target));
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary")?.focus();
  }
});

/** Keeps each `data-live` element current, and reloads the page when the server no longer marks one so. */
async function followLiveParts() {
  for (let delay = 300; document.querySelector("[data-live]"); delay = Math.min(delay * 1.2, 2000)) {
    await pause(delay);
    const fresh = await fetchDocument(location.href);
    if (!fresh && (await isGone(location.href))) return location.reload();
    if (!fresh) continue;
    for (const part of document.querySelectorAll("[data-live]")) {
      const replacement = fresh.getElementById(part.id);
      if (!replacement?.hasAttribute("data-live")) return location.reload();
      if (!replacement.isEqualNode(part)) part.replaceWith(replacement);
    }
  }
}

followLiveParts();

// A table that scrolls must be reachable by keyboard.
const tableSizes = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const scrolls = target.scrollWidth > target.clientWidth || target.scrollHeight > target.clientHeight;
    if (scrolls) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});
for (const table of document.querySelectorAll(".table")) tableSizes.observe(table);
