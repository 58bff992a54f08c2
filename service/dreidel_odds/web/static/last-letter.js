// The page is written with shin. A family whose dreidel has peh reads that in its place.

import { givenRules, onAddressChange } from "./address.js";

const AS_PEH = { shin: "peh", Shin: "Peh", ש: "פ" };

export const hasPeh = () => givenRules().get("last_letter")?.trim().toLowerCase() === "peh";

/** Words with the family's fourth letter. A key such as `shin_cost` is left as it is. */
export const respelled = (text) =>
  hasPeh() ? text.replace(/\b[Ss]hin(?=s?\b)|ש/g, (word) => AS_PEH[word]) : text;

/** Keeps an element's words respelled, for one that is made once and never drawn again. */
export function keepRespelled(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const nodes = [element.getAttributeNode("aria-label")].filter(Boolean);
  while (walker.nextNode()) nodes.push(walker.currentNode);
  const written = nodes.map(({ nodeValue }) => nodeValue);
  const respell = () => nodes.forEach((node, index) => (node.nodeValue = respelled(written[index])));
  onAddressChange(respell);
  respell();
  return element;
}
