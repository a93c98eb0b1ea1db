// One guard for the whole page: the second half of a double click or double tap does nothing.
// Without it, that press would land on whatever the first had just put under the pointer, such as
// a confirmation, the next row of a list, or a card.
//
// A control that people press quickly on purpose opts out with `data-repeats`. Its repeats count
// only while the pointer is still on the same control.

/** How close two taps must be to make a double tap. For a mouse, the system counts the clicks. */
const DOUBLE_TAP = { px: 32, ms: 400 };
/** A press that moves further than this is a drag, which is never ignored. */
const DRAG_PX = 14;
/** The card table is here because it tells the stock from its cards itself: see table/pointer.js. */
const REPEATS = "[data-repeats], #undo, #redo, [type=range], [role=application]";
/** A double press in one of these selects text. */
const TEXT_FIELDS = "textarea, input:not([type=radio], [type=checkbox])";
const CONTROLS = "a, button, input, select, summary, textarea";

/** @param {MouseEvent} a @param {MouseEvent} b */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/** @param {Event} event @param {string} selector */
const closest = ({ target }, selector) =>
  target instanceof Element ? target.closest(selector) : null;

export function guardDoublePresses() {
  /** The start of the latest press. @type {PointerEvent | null} */
  let down = null;
  /** The end of the latest press, unless it was a drag. @type {PointerEvent | null} */
  let up = null;
  /** The control of the last press that counted, if it takes repeats. @type {Element | null} */
  let repeatable = null;
  let ignoring = false;
  /** What the field under the latest press held before it. */
  let value = "";

  /** @param {Event} start @param {boolean} isSecond */
  function judge(start, isSecond) {
    const control = closest(start, `${REPEATS}, ${TEXT_FIELDS}`);
    ignoring = isSecond && !(control && control === repeatable);
    if (!ignoring) repeatable = control;
  }

  /** @param {PointerEvent} event */
  function onPointerDown(event) {
    down = event;
    ignoring = false;
    if (event.target instanceof HTMLInputElement) value = event.target.value;
    // Pointer events have no click count, so a mouse is judged at the `mousedown` that follows.
    if (event.pointerType === "mouse") return;
    const isQuick = up && Math.abs(event.timeStamp - up.timeStamp) < DOUBLE_TAP.ms;
    judge(event, Boolean(isQuick && up && distance(event, up) < DOUBLE_TAP.px));
  }

  /** @param {MouseEvent} event */
  function onMouseDown(event) {
    if (down?.pointerType === "mouse") judge(event, event.detail > 1);
    // This would move the focus, open a list or set a slider. On plain text it selects a word.
    if (ignoring && closest(event, CONTROLS)) event.preventDefault();
  }

  /** @param {PointerEvent} event */
  function onPointerUp(event) {
    up = down && distance(event, down) <= DRAG_PX ? event : null;
    if (!up) ignoring = false;
    if (!ignoring) return;
    // The table acts on `pointerup`, so tell it that the press was cancelled instead.
    event.stopImmediatePropagation();
    const { pointerId } = event;
    event.target?.dispatchEvent(new PointerEvent("pointercancel", { pointerId, bubbles: true }));
    // The cancellation has reached this guard too, which must still ignore the click.
    up = event;
    ignoring = true;
  }

  /** A finger sets a slider before any `mousedown` can stop it. @param {Event} event */
  function onInput(event) {
    const { target } = event;
    if (!ignoring || !(target instanceof HTMLInputElement) || target.type !== "range") return;
    target.value = value;
    event.stopImmediatePropagation();
  }

  /** The browser has taken the press over, as for scrolling. */
  function onPointerCancel() {
    up = null;
    ignoring = false;
  }

  /** @param {MouseEvent} event */
  function onClick(event) {
    // A click from a key or a screen reader has no count, and is always meant.
    if (!ignoring || !event.detail) return;
    ignoring = false;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  // Capturing on the window runs before any listener in the page.
  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("mousedown", onMouseDown, true);
  addEventListener("pointerup", onPointerUp, true);
  addEventListener("pointercancel", onPointerCancel, true);
  addEventListener("input", onInput, true);
  addEventListener("click", onClick, true);
}
