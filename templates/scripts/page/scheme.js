// The switch between light and dark. parts/scheme.html applies the choice that it saves.
import { one } from "./dom.js";

const YEAR_S = 365 * 24 * 3600;

export function startScheme() {
  const button = one("#site-scheme");
  const root = document.documentElement.dataset;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (root.scheme ? root.scheme === "dark" : system.matches);
  const show = () => button.setAttribute("aria-pressed", `${isDark()}`);

  button.onclick = () => {
    // Switching back to the system's scheme means following it again.
    root.scheme = isDark() !== system.matches ? "" : isDark() ? "light" : "dark";
    try {
      // On disk, Firefox gives each file a storage of its own, but lets them share a cookie.
      if (location.protocol === "file:")
        // biome-ignore lint/suspicious/noDocumentCookie: cookieStore does not work on disk
        document.cookie = `scheme=${root.scheme}; path=/; max-age=${YEAR_S}`;
      localStorage.setItem("scheme", root.scheme);
    } catch {
      // Where storage is forbidden, the choice lasts for this page.
    }
  };
  new MutationObserver(show).observe(document.documentElement, { attributes: true });
  system.onchange = show;
  show();
}
