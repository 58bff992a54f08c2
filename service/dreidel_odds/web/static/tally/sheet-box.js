// The box that holds a class's sheet. A file opens into it, so a faulty cell can be mended there.

import { change, entry, isSheetInLink } from "../address.js";
import { byId } from "../dom.js";
import { onFeedChange, refreshFeeds } from "../feed.js";
import { respelled } from "../last-letter.js";

export const MOST_BYTES = 2 ** 20; // the service's limit
const EXAMPLE = "Name, Nun, Gimel, Hey, Shin\nAri, 18, 5, 11, 6\nBen, 9, 11, 10, 10";

/** A chosen file that is not plain UTF-8. It is sent as it is, until the service gives its cells. */
let unopened = null;

/** The text or the file to judge, or null. */
export const sheet = () => unopened ?? (entry("sheet")?.trim() ? entry("sheet") : null);

/** `feed` is the one whose problems mark the box. */
export function startSheetBox(feed) {
  const [box, picker] = [byId("sheet"), byId("sheet-file")];
  const take = (file = null) => {
    unopened = file;
    if (!change({ sheet: box.value, leave_out: null }, { minor: true })) refreshFeeds();
  };
  box.addEventListener("input", () => take());
  byId("choose-sheet").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    const text = file.size <= MOST_BYTES && (await file.text());
    const isPlain = text && !/[\0\ufffd]/.test(text);
    picker.value = ""; // so that the same file can be chosen again, once it is mended
    if (isPlain) box.value = text;
    take(isPlain ? null : file);
  });
  box.value = entry("sheet") ?? "";
  onFeedChange(() => {
    box.placeholder = respelled(EXAMPLE);
    box.setAttribute("aria-invalid", !unopened && feed.problem?.isPassing === false);
    byId("sheet-unlinked").hidden = isSheetInLink();
    const cells = unopened && (feed.current ?? feed.problem)?.grid?.cells;
    if (!cells) return;
    box.value = cells.map((row) => row.join("\t")).join("\n");
    take();
  });
}
