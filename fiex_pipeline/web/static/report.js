// The report: one file, with its data inside it.

import { loadData } from "data";
import { start } from "shell";
import { VIEWS } from "views/all";

loadData(document.getElementById("data").textContent);
start(VIEWS);
