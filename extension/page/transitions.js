/** Takes what is sliding or fading to where it will end. */
export function finishTransitions() {
  for (const animation of document.getAnimations()) if (animation instanceof CSSTransition) animation.finish();
}
