// The dialog with a figure's link and its <iframe> code.

import { make, one } from "../page/dom.js";
import { pageAddress } from "./alone.js";

const FRAME_WIDTH = 720;
// The address trails the controls by up to this long.
const ADDRESS_MS = 400;

/** @param {EventTarget | null | undefined} pressed */
export function offer(pressed) {
  const button = pressed instanceof Element ? pressed.closest(".share") : null;
  const figure = button?.closest("figure");
  if (!button || !figure) return;
  const { link = "", code = "", close } = one("#site-share").dataset;
  const fields = [2, 4].map((rows) =>
    Object.assign(document.createElement("textarea"), { rows, readOnly: true }),
  );
  const fill = () =>
    textsFor(figure).forEach((text, k) => {
      fields[k].value = text;
    });
  const dialog = make(
    "dialog",
    { className: "offer", ariaLabel: button.ariaLabel },
    make("h2", {}, `${button.ariaLabel}`),
    ...[link, code].map((label, k) => row(label, fields[k])),
    make("button", { onclick: () => dialog.close() }, `${close}`),
  );
  dialog.onclose = () => dialog.remove();
  dialog.onclick = (event) => event.target === dialog && !inside(dialog, event) && dialog.close();
  fill();
  setTimeout(fill, ADDRESS_MS);
  document.body.append(dialog);
  dialog.showModal();
}

/** @type {(box: Element, at: MouseEvent) => boolean} */
const inside = (box, { clientX, clientY }) => {
  const { left, right, top, bottom } = box.getBoundingClientRect();
  return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
};

/** @param {HTMLElement} figure */
const textsFor = (figure) => {
  const published = /** @type {HTMLLinkElement | undefined} */ (one("link[rel=canonical]"));
  const address = pageAddress(published?.href ?? location.href, figure.id);
  const link = address.href;
  address.hash = "";
  address.search = `figure=${figure.id}${address.search.replace("?", "&")}`;
  const drawing = Math.min(
    400,
    one(".panels", figure).offsetHeight * (FRAME_WIDTH / figure.offsetWidth),
  );
  const rest = figure.offsetHeight - one(".panels", figure).offsetHeight;
  const frame = make("iframe", {
    src: address.href,
    title: one(".figure-title", figure).textContent.replace(/\s+/g, " ").trim(),
    width: `${FRAME_WIDTH}`,
    height: `${Math.ceil((drawing + rest + 32) / 10) * 10}`,
  });
  frame.setAttribute("style", "max-width:100%;border:0");
  return [link, frame.outerHTML];
};

/** @type {(label: string, field: HTMLTextAreaElement) => HTMLElement} */
const row = (label, field) => {
  field.onfocus = () => field.select();
  const { copy = "", done = "" } = one("#site-share").dataset;
  const button = make("button", { ariaLive: "polite" }, copy);
  button.onclick = async () => {
    await navigator.clipboard.writeText(field.value);
    button.textContent = done;
  };
  // Browsers offer no clipboard to a page that came over plain HTTP from another machine.
  return make("div", {}, make("label", {}, label, field), navigator.clipboard ? button : "");
};
