/** Says who will see a page in the chosen collection, and takes the choice along to the forms for lists and sites. */

const place = /** @type {HTMLSelectElement} */ (document.getElementById("id_place"));
const audience = /** @type {HTMLElement} */ (document.getElementById("id_place_helptext"));
const links = /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a[data-keeps-place]"));

function show() {
  audience.textContent = /** @type {HTMLOptGroupElement} */ (place.selectedOptions[0].parentElement).label;
  for (const link of links) link.search = new URLSearchParams({ collection: place.value }).toString();
}

place.addEventListener("change", show);
// Going back restores the choice with no event of its own.
addEventListener("pageshow", show);
