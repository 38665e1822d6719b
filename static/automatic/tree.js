/** A segmenter's tree on a capture's page: folding it by hand, or to a granularity's cut. */

const root = /** @type {HTMLElement} */ (document.querySelector(".tree"));
const slider = /** @type {HTMLInputElement} */ (document.getElementById("tree-granularity"));
const shapes = new Map([...root.querySelectorAll("g[data-block]")].map((g) => [g.getAttribute("data-block"), g]));

// Each comes before those inside it, so one pass in either direction does the work of a recursion.
const nodes = [...root.querySelectorAll("tbody tr")].map((element) => {
  const row = /** @type {HTMLElement} */ (element);
  return {
    row,
    button: /** @type {HTMLElement} */ (row.querySelector("button")),
    shape: /** @type {Element} */ (shapes.get(row.getAttribute("data-block"))),
    parent: Number(row.dataset.parent),
    granularities: (row.dataset.granularities ?? "").split(" "),
    isUnfolded: false,
  };
});

/**
 * @param {string} id
 * @param {string | number} text
 */
function write(id, text) {
  /** @type {HTMLElement} */ (document.getElementById(id)).textContent = String(text);
}

function draw() {
  for (const { row, button, shape, parent, isUnfolded } of nodes) {
    row.hidden = parent >= 0 && (nodes[parent].row.hidden || !nodes[parent].isUnfolded);
    if (button.ariaExpanded) button.ariaExpanded = String(isUnfolded);
    shape.classList.toggle("folded-away", Boolean(row.hidden));
    shape.classList.toggle("unfolded", isUnfolded);
  }
  write("tree-count", nodes.filter((node) => !node.row.hidden && !node.isUnfolded).length);
}

function cut() {
  for (const node of nodes) node.isUnfolded = false;
  for (const { parent, granularities, isUnfolded } of [...nodes].reverse()) {
    if (parent >= 0 && (isUnfolded || granularities.includes(slider.value))) nodes[parent].isUnfolded = true;
  }
  write("tree-level", slider.value);
  draw();
}

/** @param {Event} event */
function nodeOf(event) {
  const found = event.target instanceof Element ? event.target.closest("[data-block]") : null;
  return found ? nodes[Number(found.getAttribute("data-block")) - 1] : undefined;
}

/** @param {Event} event */
function light(event) {
  for (const part of root.querySelectorAll(".lit")) part.classList.remove("lit");
  const node = nodeOf(event);
  node?.row.classList.add("lit");
  node?.shape.classList.add("lit");
}

root.addEventListener("pointerover", light);
root.addEventListener("focusin", light);
root.addEventListener("click", (event) => {
  const node = nodeOf(event);
  if (!node) return;
  const isOnPicture = node.shape.contains(/** @type {Node} */ (event.target));
  // A click that misses a block lands on one around it, and must not fold away all that was unfolded.
  if (node.button.ariaExpanded) node.isUnfolded = isOnPicture || !node.isUnfolded;
  draw();
  if (!isOnPicture) return;
  const list = /** @type {HTMLElement} */ (node.row.closest("aside"));
  list.scrollTop += node.row.getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 3;
});
slider.addEventListener("input", cut);
slider.addEventListener("change", () => {
  const query = new URLSearchParams(location.search);
  query.set("granularity", slider.value);
  history.replaceState(null, "", `?${query}`);
});
cut();
