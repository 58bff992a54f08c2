// The box that holds a class's sheet. A file opens into it, so a faulty cell can be mended there.

import { change, entry, isSheetInLink } from "../address.js";
import { byId } from "../dom.js";
import { onFeedChange, refreshFeeds } from "../feed.js";
import { respelled } from "../last-letter.js";

export const MOST_BYTES = 2 ** 20; // the service's limit
const EXAMPLE = "Name, Nun, Gimel, Hey, Shin\nAri, 18, 5, 11, 6\nBen, 9, 11, 10, 10";

/** A chosen file that the box cannot hold. It is asked about as it is, for the reason why. */
let unopened = null;

/** The text or the file to judge, or null. */
export const sheet = () => unopened ?? (entry("sheet")?.trim() ? entry("sheet") : null);

/** `feed` is the one whose problems mark the box. */
export function startSheetBox(feed) {
  const [box, picker] = [byId("sheet"), byId("sheet-file")];
  const take = (file = null) => {
    unopened = file;
    if (!change({ sheet: box.value }, { minor: true })) refreshFeeds();
  };
  box.addEventListener("input", () => take());
  byId("choose-sheet").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    const text = await textOf(file);
    picker.value = ""; // so that the same file can be chosen again, once it is mended
    if (text) box.value = text;
    take(text ? null : file);
  });
  box.value = entry("sheet") ?? "";
  onFeedChange(() => {
    box.placeholder = respelled(EXAMPLE);
    box.setAttribute("aria-invalid", !unopened && feed.problem?.isPassing === false);
    byId("sheet-unlinked").hidden = isSheetInLink();
  });
}

/** Null if the file is too large, or is not UTF-8. */
async function textOf(file) {
  if (file.size > MOST_BYTES) return null;
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}
