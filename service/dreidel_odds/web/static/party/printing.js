// Prints sheets in place of the page.

import { byId, show } from "../dom.js";

export function printSheets(sheets) {
  show(byId("sheets"), sheets);
  print();
}

// Phones may fire `afterprint` before they have drawn the pages, so the sheets stay until the next
// thing that the visitor does.
for (const type of ["click", "keydown"]) {
  addEventListener(type, () => show(byId("sheets")), { capture: true });
}
