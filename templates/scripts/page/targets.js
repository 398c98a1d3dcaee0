// Gets the HTML of what a link points to. A page on disk may not fetch or read another,
// but it may load one in a hidden frame and ask it.
import { make, named } from "./dom.js";

/** @param {string} hash */
const htmlOf = (hash) => {
  const target = named(hash);
  return (target?.closest(target.matches("dfn") ? "p, li" : ".equation") ?? target)?.outerHTML;
};

export function answerOtherPages() {
  addEventListener("message", ({ origin, data, ports }) => {
    // Pages on disk have no origin to compare.
    if (origin === location.origin || location.protocol === "file:") {
      if (data?.preview) ports[0].postMessage(htmlOf(data.preview));
    }
  });
}

/**
 * @param {HTMLAnchorElement} link
 * @returns {Promise<string | undefined>}
 */
export async function targetOf({ pathname, href, hash }) {
  if (pathname === location.pathname) return htmlOf(hash);
  const frame = make("iframe", { src: href.split("#")[0], hidden: true });
  const { port1, port2 } = new MessageChannel();
  frame.onload = () => frame.contentWindow?.postMessage({ preview: hash }, "*", [port2]);
  document.body.append(frame);
  const { data } = await new Promise((resolve) => {
    port1.onmessage = resolve;
  });
  frame.remove();
  return data;
}
