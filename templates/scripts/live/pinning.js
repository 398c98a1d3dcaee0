// Lifts a drawing or a block of text out of the page, to the edge of the window, and puts it back.
// It is the element itself that moves, so it goes on following the controls.

import { all, make, one } from "../page/dom.js";

const GAP = 8;
const FRAME = 2 * GAP + 2; // the card's padding and border, across or down
// Pixels to a drawing's unit: a card is no larger than the first, and is easily read at the second.
const [LARGEST, READABLE] = [1, 0.8];

let putBack = () => {};

export function unpin() {
  putBack();
  putBack = () => {};
}

/**
 * The columns and size that show some panels largest in a given room.
 * @type {(panels: Element[], room: number) => {columns: number, width: number, height: number, scale: number}}
 */
const arrange = (panels, room) => {
  const boxes = panels.map((panel) => panel.querySelector("svg")?.viewBox.baseVal);
  const across = Math.max(...boxes.map((box) => box?.width ?? 0));
  const down = Math.max(...boxes.map((box) => box?.height ?? 0));
  const ways = panels.map((_, k) => {
    const columns = panels.length - k;
    const rows = Math.ceil(panels.length / columns);
    const wide = (document.body.clientWidth - FRAME - GAP * (columns - 1)) / (columns * across);
    const scale = Math.min(LARGEST, wide, (room - FRAME - GAP * (rows - 1)) / (rows * down));
    const height = rows * down * scale + FRAME + GAP * (rows - 1);
    return { columns, width: across * scale, height, scale };
  });
  return ways.reduce((best, way) => (way.scale > best.scale ? way : best));
};

/**
 * Pins `effect` clear of `cause`, and returns how far the page must scroll to make room.
 * @param {HTMLElement} effect
 * @param {Element[]} shown those of its panels that matter
 * @param {Element} cause
 * @param {boolean} mayScroll
 */
export function pin(effect, shown, cause, mayScroll) {
  const [home, from] = [effect, cause].map((element) => element.getBoundingClientRect());
  const every = all(".panel", effect);
  const allFit = every.length && arrange(every, innerHeight * 0.8).scale >= READABLE;
  const panels = allFit ? every : shown.filter((part) => part.matches(".panel"));
  const rooms = { top: from.top - GAP, bottom: innerHeight - from.bottom - GAP };
  const suffices = (/** @type {number} */ room) =>
    panels.length ? arrange(panels, room).scale >= READABLE : room >= home.height + FRAME;
  // On the side where it belongs, if there is room.
  const homeward = home.top < from.top ? "top" : "bottom";
  const side = suffices(rooms[homeward]) ? homeward : rooms.top > rooms.bottom ? "top" : "bottom";
  const most =
    innerHeight - from.height - 3 * GAP - (one(".bar")?.offsetHeight ?? 0) * +(side === "bottom");
  const room = mayScroll && !suffices(rooms[side]) ? Math.max(most, rooms[side]) : rooms[side];

  const { marginTop, marginBottom } = getComputedStyle(effect);
  const place = make("div", {});
  Object.assign(place.style, { height: `${home.height}px`, marginTop, marginBottom });
  const style = effect.style.cssText;
  const idle = every.filter((panel) => !panels.includes(panel));
  effect.before(place);
  effect.classList.add("pinned", `at-${side}`);
  for (const panel of idle) panel.classList.add("idle");
  effect.style.maxHeight = `${room}px`;
  if (panels.length) {
    const { columns, width } = arrange(panels, room);
    effect.style.gridTemplateColumns = `repeat(${columns}, ${Math.floor(width)}px)`;
  }
  putBack = () => {
    place.remove();
    effect.classList.remove("pinned", `at-${side}`);
    effect.style.cssText = style;
    for (const panel of idle) panel.classList.remove("idle");
  };
  const lacking = mayScroll ? Math.max(0, effect.offsetHeight - rooms[side]) : 0;
  return side === "top" ? -lacking : lacking;
}
