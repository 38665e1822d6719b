/**
 * Makes a frozen page stay as it is. For each screenshot Chromium shrinks the window to one pixel and back, which would
 * start every transition and animation that a media query touches.
 */

import { addOwnSheet } from "./own-sheets.js";
import { stopMotion } from "./page-preparation.js";
import { allElements, frameDocument, is } from "./page-tree.js";

const STILL_RULES = `*, ::before, ::after, ::backdrop {
  transition: none !important; animation-duration: 0s !important; animation-delay: 0s !important;
  caret-color: transparent !important;
}`;
const SAMPLED_PROGRESS = [1, 0.5, 0.25, 0.75];

export function holdForGood() {
  stopMotion();
  const elements = allElements();
  for (const element of elements) if (element instanceof SVGSVGElement) element.pauseAnimations();
  const inner = elements.flatMap((element) => element.shadowRoot ?? frameDocument(element) ?? []);
  const roots = [document, ...inner];
  for (const root of roots) root.getAnimations().forEach(pinAnimation);
  for (const root of roots) addOwnSheet(root, STILL_RULES);
}

/**
 * Writes an animation's effect into its element's style, where the archive would otherwise show something else.
 * @param {Animation} animation
 */
function pinAnimation(animation) {
  const effect = /** @type {KeyframeEffect | null} */ (animation.effect);
  const target = /** @type {HTMLElement | null | undefined} */ (effect?.target);
  if (!effect || !target?.style || effect.pseudoElement || !target.checkVisibility()) return;
  const followsScrolling = animation.timeline && animation.timeline !== target.ownerDocument.timeline;
  if (followsScrolling && target.getBoundingClientRect().bottom > innerHeight) {
    animation.cancel();
    commitClearestMoment(target, effect.getKeyframes());
  } else if (followsScrolling || !("animationName" in animation)) {
    animation.commitStyles();
  } else if (effect.getTiming().iterations === Infinity && hidesAtRest(animation, target)) {
    commitClearestMoment(target, effect.getKeyframes());
  } else {
    return;
  }
  if ("animationName" in animation) target.style.setProperty("animation-name", "none", "important");
}

/**
 * An endless animation is dropped, unless nothing would then show: the first of some slides that fade in turn stays.
 * @param {Animation} animation
 * @param {HTMLElement} target
 */
function hidesAtRest(animation, target) {
  const delay = animation.effect?.getTiming().delay;
  animation.cancel();
  return !delay && getComputedStyle(target).opacity === "0" && is(target, "img, :not(:empty), [style*=url]");
}

/**
 * @param {HTMLElement} target
 * @param {ComputedKeyframe[]} keyframes
 */
function commitClearestMoment(target, keyframes) {
  const probe = target.animate(keyframes, { duration: 1000, fill: "both" });
  probe.pause();
  const moments = [...SAMPLED_PROGRESS, ...keyframes.map(({ computedOffset }) => computedOffset)].map((progress) => {
    probe.currentTime = 1000 * progress;
    return { time: 1000 * progress, opacity: Number(getComputedStyle(target).opacity) };
  });
  probe.currentTime = moments.reduce((best, moment) => (moment.opacity > best.opacity ? moment : best)).time;
  probe.commitStyles();
  probe.cancel();
}
