/** The attributes that change how a page looks. No other is shared, unless the page's CSS asks for it. */

/** @param {string} names */
const setOf = (names) => new Set(names.split(" "));

/** They count by being there, so they are shared with no value. */
export const SWITCHES = setOf("controls disabled inert multiple noshade nowrap open readonly required reversed");

/** Their values are keywords, numbers or colours. */
export const SETTINGS = setOf(
  "align bgcolor border bordercolor cellpadding cellspacing clear color cols colspan contenteditable dir frameborder " +
    "height hidden hspace lang marginheight marginwidth popover role rows rowspan scrolling size span type valign " +
    "vspace width wrap",
);
/** Settings of one element alone. */
export const OWN_SETTINGS = new Map(
  Object.entries({
    body: setOf("alink leftmargin link text topmargin vlink"),
    font: setOf("face"),
    link: setOf("media rel"),
    meta: setOf("content name"),
    ol: setOf("start"),
    style: setOf("media"),
    table: setOf("frame rules"),
  }),
);
export const SETTING = /^[\w\s#%*.,:()<>=/+-]{0,120}$/;

/** Names that tie one part of the page to another. */
export const TIES = setOf("slot part exportparts");

/** Of SVG and MathML. */
export const DRAWING = setOf(
  "viewBox preserveAspectRatio xmlns d points x y x1 x2 y1 y2 cx cy r rx ry dx dy fx fy fr rotate transform " +
    "transform-origin pathLength fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-linecap " +
    "stroke-linejoin stroke-miterlimit stroke-dasharray stroke-dashoffset paint-order vector-effect shape-rendering " +
    "clip-path clip-rule clipPathUnits mask maskUnits maskContentUnits mask-type filter filterUnits primitiveUnits " +
    "marker-start marker-mid marker-end markerWidth markerHeight markerUnits refX refY orient offset stop-color " +
    "stop-opacity gradientUnits gradientTransform spreadMethod patternUnits patternContentUnits patternTransform " +
    "font-family font-size font-style font-weight letter-spacing text-anchor dominant-baseline alignment-baseline " +
    "textLength lengthAdjust startOffset in in2 result mode operator values k1 k2 k3 k4 radius stdDeviation " +
    "flood-color flood-opacity color-interpolation-filters baseFrequency numOctaves mathvariant displaystyle " +
    "scriptlevel stretchy fence accent lspace rspace linethickness columnalign",
);
/** These hide a drawing, so they stay where its shapes do not. */
export const DRAWING_SETTINGS = setOf("display visibility opacity overflow");

/** They tell what the person has chosen or typed, so not even CSS gets them. */
export const CHOICES = setOf("value checked selected aria-checked aria-valuenow aria-valuetext");
