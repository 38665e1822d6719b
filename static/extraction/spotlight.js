/** Choosing a value in a table of records lights its place on the page's screenshot, and shows its evidence. */

const MARGIN = 4;

/**
 * @param {Element} element
 * @param {Record<string, string | number>} attributes
 */
function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/**
 * @param {HTMLElement} frame
 * @param {DOMStringMap} page The screenshot's address and size.
 * @param {number[]} box Left, top, width and height. Empty for a value that is not drawn.
 */
function light(frame, page, box) {
  const svg = /** @type {SVGSVGElement} */ (frame.querySelector("svg"));
  const [image, shade, outline] = svg.children;
  const [left = 0, top = 0, boxWidth = 0, boxHeight = 0] = box;
  const margin = box.length ? MARGIN : 0;
  const [x, y, width, height] = [left - margin, top - margin, boxWidth + 2 * margin, boxHeight + 2 * margin];
  setAttributes(svg, { viewBox: `0 0 ${page.width} ${page.height}` });
  setAttributes(image, { href: String(page.screenshot), width: String(page.width), height: String(page.height) });
  setAttributes(outline, { x, y, width, height });
  const around = `M0 0H${page.width}V${page.height}H0Z M${x} ${y}h${width}v${height}h${-width}Z`;
  setAttributes(shade, { d: box.length ? around : "" });
  const scale = svg.getBoundingClientRect().width / Number(page.width);
  frame.scrollTo({
    left: (x + width / 2) * scale - frame.clientWidth / 2,
    top: (y + height / 2) * scale - frame.clientHeight / 2,
  });
}

/**
 * @param {HTMLElement} spotlight
 * @param {HTMLElement} value
 */
function choose(spotlight, value) {
  document.querySelector("[data-box][aria-current]")?.removeAttribute("aria-current");
  value.setAttribute("aria-current", "true");
  const page = /** @type {HTMLElement} */ (value.closest("tr")).dataset;
  const box = (value.dataset.box ?? "").split(" ").filter(Boolean).map(Number);
  const state = !page.screenshot ? "no-screenshot" : box.length ? "lit" : "no-box";
  for (const message of /** @type {NodeListOf<HTMLElement>} */ (spotlight.querySelectorAll("[data-state]"))) {
    message.hidden = message.dataset.state !== state;
  }
  const frame = /** @type {HTMLElement} */ (spotlight.querySelector(".spotlight-frame"));
  frame.hidden = !page.screenshot;
  if (page.screenshot) light(frame, page, box);
  const evidence = value.nextElementSibling;
  const details = evidence instanceof HTMLTemplateElement ? [evidence.content.cloneNode(true)] : [];
  spotlight.querySelector(".spotlight-details")?.replaceChildren(...details);
}

/** The page opens with a picture. */
function chooseFirst() {
  const spotlight = document.getElementById("spotlight");
  const value = document.querySelector("[data-screenshot] [data-box]:not([data-box=''])");
  if (spotlight && value instanceof HTMLElement) choose(spotlight, value);
}

document.addEventListener("click", (event) => {
  const spotlight = document.getElementById("spotlight");
  const value = /** @type {Element} */ (event.target).closest("[data-box]");
  if (!spotlight || !(value instanceof HTMLElement)) return;
  choose(spotlight, value);
  spotlight.scrollIntoView({ block: "nearest" });
});
chooseFirst();
