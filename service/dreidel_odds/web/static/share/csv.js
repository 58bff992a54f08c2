// A card's figures for a spreadsheet.

/** An estimate becomes two columns, as in the API's own CSV: `name` and `name_margin`. */
const flat = (row) =>
  Object.fromEntries(
    Object.entries(row).flatMap(([name, cell]) =>
      cell?.margin === undefined
        ? [[name, cell]]
        : [
            [name, cell.value],
            [`${name}_margin`, cell.margin],
          ],
    ),
  );

// A spreadsheet would run text that starts like a formula. One that expects semicolons ignores our
// quotes, so a cell may also start within a text.
const BEFORE_A_FORMULA = /^(?=[\t\r])|(?:^|[;\t\r\n])(?=[ "]*[-=+@])/g;

const asCell = (cell) =>
  typeof cell === "string"
    ? `"${cell.replace(BEFORE_A_FORMULA, "$&'").replaceAll('"', '""')}"`
    : (cell ?? "");

/** The last column says which `rules` a row is for, unless the row says so itself. */
export function csvFile(rows, rules) {
  const figures = rows.map(flat);
  const columns = [...new Set([...figures.flatMap(Object.keys), ...(rules ? ["rules"] : [])])];
  const records = figures.map((record) => ({ rules, ...record }));
  const lines = [columns, ...records.map((record) => columns.map((name) => asCell(record[name])))];
  // The byte-order mark tells Excel that this is UTF-8.
  return new Blob(["\ufeff", ...lines.map((line) => `${line.join(",")}\r\n`)], {
    type: "text/csv",
  });
}
