// The dialog that gives a card's iframe, for pasting into another site.

import { linkTo, withFields } from "../address.js";
import { byId } from "../dom.js";

const STYLE = "width: 100%; max-width: 480px; border: 0";

const [code, scheme, copy] = ["embed-code", "embed-scheme", "copy-embed"].map(byId);

export function showEmbedCode(section, title, query) {
  const height = heightOnAPhone(section);
  scheme.onchange = () => {
    const source = linkTo(withFields(query, { embed: section.id, scheme: scheme.value }));
    code.value =
      `<iframe src="${source.replaceAll("&", "&amp;")}" title="Dreidel: ${title}" ` +
      `height="${height}" loading="lazy" style="${STYLE}"></iframe>`;
    copy.textContent = "Copy";
  };
  scheme.onchange();
  byId("embed-dialog").showModal();
  code.select();
}

/** With no script on the host's page an iframe's height is fixed, so it must be the greatest. */
function heightOnAPhone(section) {
  section.classList.add("as-on-a-phone");
  const height = Math.ceil(section.offsetHeight / 10 + 1) * 10;
  section.classList.remove("as-on-a-phone");
  return height;
}

// A page that is not served over HTTPS has no clipboard; there the code is selected, ready to copy.
copy.hidden = !navigator.clipboard;
copy.addEventListener("click", async () => {
  await navigator.clipboard.writeText(code.value);
  copy.textContent = "Copied";
});
