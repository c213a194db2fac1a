// The file that `fiex explain --html` writes.

import { replace } from "dom";
import { explanation } from "views/explanation";

const account = JSON.parse(document.getElementById("data").textContent);
document.title = account.name;
document.querySelector(".skip").remove();
replace(document.querySelector("main"), explanation(account));
