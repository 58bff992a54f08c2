// Prints a party's sheets in place of the page, and the rules card in place of a tool.

import { byId, show } from "../dom.js";

export function printSheets(sheets) {
  show(byId("sheets"), sheets);
  print();
}

function prepare({ target }) {
  show(byId("sheets"));
  byId("page").classList.toggle("prints-rules", target === byId("print"));
}

// Phones may fire `afterprint` before they have drawn the pages, so the sheets stay until the next
// thing that the visitor does.
for (const type of ["click", "keydown"]) {
  addEventListener(type, prepare, { capture: true });
}
