/**
 * Gives an element a style until the animation is cancelled. The page's markup and observers see nothing.
 * @type {(element: Element, style: Keyframe, composite?: CompositeOperation) => Animation}
 */
export function impose(element, style, composite = "replace") {
  const animation = element.animate([style, style], { fill: "both", composite });
  animation.persist();
  return animation;
}
