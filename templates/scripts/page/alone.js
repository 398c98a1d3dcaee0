// Stands in for main.js in a page that is one file, which has no menu and no search.
import { addCopyButtons, watchScrollBoxes, watchStages } from "./boxes.js";
import { startPreviews } from "./previews.js";
import { startScheme } from "./scheme.js";
import { followSections } from "./sections.js";

startScheme();
followSections();
addCopyButtons();
watchScrollBoxes();
watchStages();
startPreviews();
