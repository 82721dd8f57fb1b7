/** As in chat: a second tap this soon is not a choice made on the screen that the first one brought. */
const DOUBLE_TAP_MS = 600;
/** About a fingertip. */
const SAME_SPOT_PX = 24;

let last = { at: -Infinity, x: 0, y: 0 };

/** Goes by the spot, since another button or even another game may be under it by then. */
export function dropSecondTap(event: MouseEvent): void {
  const { timeStamp: at, clientX: x, clientY: y, target } = event;
  if (at - last.at < DOUBLE_TAP_MS && Math.hypot(x - last.x, y - last.y) < SAME_SPOT_PX) {
    event.preventDefault();
    event.stopPropagation();
  } else if (!(target as Element).closest('[aria-disabled="true"]')) {
    last = { at, x, y };
  }
}
