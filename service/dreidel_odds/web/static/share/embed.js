// The dialog that gives a card's iframe, for pasting into another site.

import { linkTo, withFields } from "../address.js";
import { byId } from "../dom.js";

const WIDTH = 480;
const LEFT_OUT = "The embed leaves out the form, so its readers cannot change these rules.";

const [code, scheme, copy] = ["embed-code", "embed-scheme", "copy-embed"].map(byId);

const escaped = (text) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;");

/** `alsoLeftOut` is a sentence about what else the reader sees now that the embed will lack. */
export function showEmbedCode(section, title, query, alsoLeftOut = "") {
  const height = heightWithoutScript(section);
  scheme.onchange = () => {
    const source = linkTo(withFields(query, { embed: section.id, scheme: scheme.value }));
    code.value =
      `<iframe src="${escaped(source)}" title="Dreidel: ${escaped(title)}" width="${WIDTH}" ` +
      `height="${height}" loading="lazy" style="max-width: 100%; border: 0"></iframe>\n` +
      `<script async src="${escaped(new URL("../fit.js", import.meta.url).href)}"></script>`;
    copy.textContent = "Copy";
  };
  scheme.onchange();
  byId("embed-leaves-out").textContent = `${LEFT_OUT} ${alsoLeftOut}`;
  byId("embed-dialog").showModal();
  code.select();
}

/** The greater of what a usual game needs once the card is used, and what this game needs now. */
function heightWithoutScript(section) {
  section.classList.add("as-on-a-phone");
  const height = Math.ceil(section.offsetHeight / 10 + 1) * 10;
  section.classList.remove("as-on-a-phone");
  return Math.max(height, Number(section.dataset.height));
}

// A page that is not served over HTTPS has no clipboard; there the code is selected, ready to copy.
copy.hidden = !navigator.clipboard;
copy.addEventListener("click", async () => {
  await navigator.clipboard.writeText(code.value);
  copy.textContent = "Copied";
});
