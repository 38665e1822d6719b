/** Pointing at blocks on the screenshot. The form's radio buttons hold the choices, and serve the keyboard. */

// In the order of each row's buttons.
const CHOICES = ["neither", "watched", "ignored"];
const TAG_HEIGHT = 30;

const form = /** @type {HTMLFormElement} */ (document.querySelector("form.marks"));
const list = /** @type {HTMLElement} */ (form.querySelector("aside"));
const lastChoice = /** @type {HTMLElement} */ (document.getElementById("last-choice"));
let isUnsaved = false;

const blocks = [...list.querySelectorAll("[data-block]")].map((row) => {
  const shape = /** @type {Element} */ (form.querySelector(`g[data-block="${row.getAttribute("data-block")}"]`));
  const tag = /** @type {Element} */ (shape.querySelector("text"));
  // Above the block where there is room, since a tag would hide a price.
  const isAtTop = (shape.querySelector("path")?.getBBox().y ?? 0) < TAG_HEIGHT;
  tag.setAttribute("dy", isAtTop ? "1.2em" : "-0.3em");
  return { row, shape, tag, name: tag.textContent?.trim() ?? "", buttons: [...row.querySelectorAll("input")] };
});

/** @typedef {(typeof blocks)[number]} Block */

/** @param {Block} block */
function chosen(block) {
  return block.buttons.findIndex((button) => button.checked);
}

/** @param {Block} block */
function draw(block) {
  const choice = CHOICES[chosen(block)];
  block.shape.setAttribute("data-choice", choice);
  block.tag.textContent = choice === "neither" ? block.name : `${block.name}: ${form.dataset[choice]}`;
}

/** @param {Event} event */
function blockOf({ target }) {
  return blocks.find(({ row, shape }) => target instanceof Node && (row.contains(target) || shape.contains(target)));
}

/** @param {Event} event */
function light(event) {
  for (const part of form.querySelectorAll(".lit")) part.classList.remove("lit");
  const block = blockOf(event);
  block?.row.classList.add("lit");
  block?.shape.classList.add("lit");
}

/**
 * Only beside the picture, where the list stays in sight, and not under a pointer that is about to click.
 * @param {FocusEvent} event
 */
function followKeyboard(event) {
  const block = blockOf(event);
  if (!block || getComputedStyle(list).position !== "sticky" || !block.row.querySelector(":focus-visible")) return;
  const { top } = block.tag.getBoundingClientRect();
  if (top < 0 || top > innerHeight * 0.9) scrollBy(0, top - innerHeight / 3);
}

/**
 * A choice that was made here is sent even if the row began with it: one may have saved another, and gone back.
 * @param {HTMLInputElement} button
 */
function spellOut(button) {
  const buttons = [...(button.closest("fieldset")?.querySelectorAll("input") ?? [])];
  const other = buttons.find(({ value }) => value)?.value ?? "";
  button.value ||= other.replace(/^\w+/, CHOICES[buttons.indexOf(button)]);
}

form.addEventListener("pointerover", light);
form.addEventListener("focusin", light);
form.addEventListener("focusin", followKeyboard);
form.addEventListener("change", (event) => {
  isUnsaved = true;
  spellOut(/** @type {HTMLInputElement} */ (event.target));
  const block = blockOf(event);
  if (!block) return;
  draw(block);
  lastChoice.textContent = `${block.name}: ${form.dataset[CHOICES[chosen(block)]]}`;
});
form.querySelector(".overlay")?.addEventListener("click", (event) => {
  const block = blockOf(event);
  if (!block) return;
  block.buttons[(chosen(block) + 1) % CHOICES.length].click();
  list.scrollTop += block.row.getBoundingClientRect().top - list.getBoundingClientRect().top - list.clientHeight / 3;
});
form.addEventListener("submit", () => {
  isUnsaved = false;
});
addEventListener("beforeunload", (event) => {
  if (isUnsaved) event.preventDefault();
});
blocks.forEach(draw);
