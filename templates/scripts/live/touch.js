// Tells a finger that scrolls the page from one that moves a control.

const SLOP = 6; // pixels that a finger may wander before it has a direction

/** @type {(down: PointerEvent, now: PointerEvent) => boolean} */
export const isSideways = (down, now) =>
  Math.abs(now.screenX - down.screenX) > Math.max(SLOP, Math.abs(now.screenY - down.screenY));

/** A slider jumps to a finger at once. This holds it back until the finger lifts or goes sideways. */
export function letSwipesScroll() {
  /** @type {{input: HTMLInputElement, down: PointerEvent, was: string, asked: string} | undefined} */
  let held;
  const release = () => {
    if (!held) return;
    const { input, was, asked } = held;
    held = undefined;
    input.value = asked;
    if (asked !== was) input.dispatchEvent(new Event("input", { bubbles: true }));
  };
  addEventListener("pointerdown", (down) => {
    const input = /** @type {HTMLInputElement} */ (down.target);
    const holds = down.pointerType === "touch" && input.type === "range";
    held = holds ? { input, down, was: input.value, asked: input.value } : undefined;
  });
  /** @param {Event} event */
  const holdBack = (event) => {
    if (event.target !== held?.input) return;
    event.stopImmediatePropagation();
    if (event.type === "input") held.asked = held.input.value;
    held.input.value = held.was;
  };
  for (const type of ["input", "change"]) addEventListener(type, holdBack, true);
  addEventListener("pointermove", (now) => held && isSideways(held.down, now) && release());
  addEventListener("pointerup", release, true);
  // The page has scrolled instead. The slider may still report the touch as it ends.
  addEventListener("touchend", () => {
    const ended = held;
    setTimeout(() => {
      if (held === ended) held = undefined;
    });
  });
}
