/** Says who will see a page in the chosen collection, and takes the choice along to the form for lists. */

const place = /** @type {HTMLSelectElement} */ (document.getElementById("id_place"));
const audience = /** @type {HTMLElement} */ (document.getElementById("id_place_helptext"));
const listLink = /** @type {HTMLAnchorElement | null} */ (document.getElementById("add-list-link"));

function show() {
  audience.textContent = /** @type {HTMLOptGroupElement} */ (place.selectedOptions[0].parentElement).label;
  if (listLink) listLink.search = new URLSearchParams({ collection: place.value }).toString();
}

place.addEventListener("change", show);
// Going back restores the choice with no event of its own.
addEventListener("pageshow", show);
