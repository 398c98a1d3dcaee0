// Gets the HTML of what a link points to. A page on disk may not fetch or read another,
// but it may load one in a hidden frame and ask it.
import { make, named } from "./dom.js";

/** @param {string} hash */
const htmlOf = (hash) => {
  const target = named(hash);
  return (target?.closest(target.matches("dfn") ? "p, li" : ".equation") ?? target)?.outerHTML;
};

export function answerOtherPages() {
  addEventListener("message", ({ origin, data, source }) => {
    // Pages on disk have no origin to compare.
    if (origin === location.origin || location.protocol === "file:") {
      if (data?.preview && source === parent) parent.postMessage(htmlOf(data.preview), "*");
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
  frame.onload = () => {
    // Not as the function's result: after a tail call, WebKit names the wrong sender.
    frame.contentWindow?.postMessage({ preview: hash }, "*");
  };
  document.body.append(frame);
  return new Promise((resolve) => {
    addEventListener("message", function hear({ source, data }) {
      if (source !== frame.contentWindow) return;
      removeEventListener("message", hear);
      frame.remove();
      resolve(data);
    });
  });
}
