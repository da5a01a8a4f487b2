// Makes a double click do one thing. Its second half would otherwise repeat the action, or land on whatever the first
// has put under the pointer.

const WAIT_MS = 400;
/** The second press of a double click may stray this far. */
const SPOT_PX = 24;

/** @type {PointerEvent | null} */
let lastPress = null;
let isSecondPress = false;

/**
 * @param {PointerEvent} press
 * @returns {void}
 */
function notePress(press) {
  isSecondPress =
    lastPress !== null &&
    press.timeStamp - lastPress.timeStamp < WAIT_MS &&
    Math.hypot(press.clientX - lastPress.clientX, press.clientY - lastPress.clientY) <= SPOT_PX;
  lastPress = press;
}

/**
 * @param {MouseEvent} click
 * @returns {void}
 */
function dropSecondClick(click) {
  // `detail` is 0 for a key, and counts the clicks by the system's own setting, which may allow a slower pace.
  if (click.detail === 0 || (click.detail === 1 && !isSecondPress)) return;
  click.preventDefault();
  click.stopPropagation();
}

/** @returns {void} */
export function ignoreSecondClicks() {
  addEventListener("pointerdown", notePress, { capture: true });
  addEventListener("click", dropSecondClick, { capture: true });
}
