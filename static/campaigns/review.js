/** The review: the picture follows the ticks, and ticking a variant unticks those that it replaces. */

/**
 * @typedef {object} Variant
 * @property {HTMLElement} option
 * @property {HTMLInputElement} tick
 * @property {HTMLSelectElement} label
 * @property {SVGGElement} shape
 * @property {Set<string | undefined>} rivals The names of the variants that it replaces.
 */

/** @type {(selector: string, within?: ParentNode) => any} */
const find = (selector, within = document) => within.querySelector(selector);

/** @type {Variant[]} */
const variants = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".option"))].map((option) => ({
  option,
  tick: find("input", option),
  label: find("select", option),
  shape: find(`.variant[data-variant="${option.dataset.variant}"]`),
  rivals: new Set(option.dataset.rivals?.split(" ")),
}));

function draw() {
  for (const { option, tick, label, shape } of variants) {
    shape.classList.toggle("picked", tick.checked);
    const colour = label.selectedOptions[0].dataset.colour ?? "";
    for (const path of [find("path", shape), find("path", option)]) {
      path.setAttribute("fill", colour);
      path.setAttribute("stroke", colour);
    }
  }
}

/** Scrolls the picture alone: `scrollIntoView` would also move the list under the pointer. @param {Variant} lit */
function light(lit) {
  for (const { shape } of variants) shape.classList.toggle("lit", shape === lit.shape);
  const picture = find(".review-page");
  const [frame, box] = [picture.getBoundingClientRect(), lit.shape.getBoundingClientRect()];
  if (box.top < frame.top || box.top > Math.min(frame.bottom, innerHeight) - 80) {
    picture.scrollBy({ top: box.top - frame.top - 80 });
  }
}

for (const variant of variants) {
  variant.tick.addEventListener("change", () => {
    const replaced = variants.filter((other) => variant.rivals.has(other.option.dataset.variant));
    if (variant.tick.checked) replaced.forEach((other) => (other.tick.checked = false));
    draw();
  });
  variant.label.addEventListener("change", draw);
  variant.option.addEventListener("pointerenter", () => light(variant));
  variant.option.addEventListener("focusin", () => light(variant));
}
draw();
