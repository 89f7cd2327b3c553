// fenkit joins these modules into one script, so their top-level names must all differ.
import { showDistribution, showFigures, showGolf, showPassRates } from "./charts.js";
import { report } from "./data.js";
import { part } from "../shared/elements.js";
import { showAttention, showMistakes } from "./findings.js";
import { startMarkingBar } from "./marking_bar.js";
import { showTable } from "./table.js";
import { startViews } from "./views.js";

part("title").textContent = `${report.title}: class report`;
part("origin").textContent =
  `Layout: ${report.layout} · Seed: ${report.seed}${report.strict ? " · Strict" : ""}`;
showFigures();
showDistribution();
showPassRates();
showMistakes();
showAttention();
showTable();
showGolf();
startMarkingBar();
startViews();
