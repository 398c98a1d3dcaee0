// On a small screen the bar leaves as the reader scrolls down, and returns on scrolling up.
import { one } from "./dom.js";

const SLACK = 12; // pixels, so that an unsteady thumb does not make it flicker

export function startBar() {
  const bar = one(".bar");
  let turned = scrollY;
  addEventListener("scroll", () => {
    if (Math.abs(scrollY - turned) < SLACK) return;
    bar.classList.toggle("away", scrollY > Math.max(turned, bar.offsetHeight));
    turned = scrollY;
  });
}
