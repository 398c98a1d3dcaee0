// What every page does besides showing its text. None of it is needed to read the book.
import { startBar } from "./bar.js";
import { addCopyButtons, fillFolds, watchScrollBoxes, watchStages } from "./boxes.js";
import { startMenu } from "./menu.js";
import { startPreviews } from "./previews.js";
import { keepPlace } from "./returning.js";
import { startScheme } from "./scheme.js";
import { startSearch } from "./search.js";
import { followSections } from "./sections.js";

keepPlace();
startScheme();
startBar();
startMenu();
followSections();
addCopyButtons();
fillFolds();
watchScrollBoxes();
watchStages();
startPreviews();
startSearch();
