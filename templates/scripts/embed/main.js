// A figure outside its page: the dialog that offers its link and its code, and the figure alone.

import { showAlone } from "./alone.js";
import { offer } from "./offer.js";

const start = () => {
  showAlone(new URLSearchParams(location.search).get("figure") ?? "");
  addEventListener("click", ({ target }) => offer(target));
  offer(Reflect.get(window, "siteShared")); // the press that loaded this script
};

if (document.readyState === "loading") addEventListener("DOMContentLoaded", start);
else start();
