// Makes the page follow the reader, by replaying the graph that the build traced.

import { one } from "../page/dom.js";
import { followAddress } from "./address.js";
import { bindDragging } from "./dragging.js";
import { keepEffectsInView } from "./effects.js";
import { bindInputs } from "./inputs.js";
import { bindMarkup } from "./markup.js";
import { paint } from "./painting.js";
import { Store } from "./store.js";
import { cutLongText } from "./stretches.js";
import { letSwipesScroll } from "./touch.js";

const pageStore = new Store(JSON.parse(one("#site-graph").textContent ?? ""));
cutLongText();
paint(pageStore);
bindMarkup(pageStore);
bindInputs(pageStore);
bindDragging(pageStore);
followAddress(pageStore);
letSwipesScroll();
keepEffectsInView(pageStore);
pageStore.schedule();
pageStore.flush();
