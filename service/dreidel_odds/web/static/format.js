// Numbers in words. Past its first digit, none shows one finer than the first of its margin.

const DAY = 24 * 60;

const decade = (margin) => 10 ** Math.floor(Math.log10(2 * margin));

/** `value` to the nearest `finest`, or more coarsely if the margin calls for it. */
export function number(value, margin = 0, finest = 1) {
  const step = Math.max(finest, decade(margin));
  const digits = Math.max(0, Math.round(-Math.log10(step)));
  const rounded = Math.round(value / step) * step + 0; // adding 0 turns -0 into 0
  return rounded.toLocaleString("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
}

export function signed(value, margin) {
  const size = number(Math.abs(value), margin, 0.1);
  return Number(size) === 0 ? size : `${value < 0 ? "−" : "+"}${size}`;
}

export const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

/** What is only likely never reads as certain. */
export function percent(chance, margin = 0, finest = 0.1) {
  const text = `${number(100 * chance, 100 * margin, finest)}%`;
  const passesFor = (end) => parseFloat(text) === 100 * end && Math.abs(chance - end) + margin > 1e-9;
  if (passesFor(1)) return chance - margin > 0.99 ? "over 99%" : "nearly 100%";
  if (passesFor(0)) return chance + margin < 0.01 ? "under 1%" : "nearly 0%";
  return text;
}

/** An estimate of a chance, to the whole percent. */
export const share = ({ value, margin }) => percent(value, margin, 1);

/** An estimate of a number of pieces, as a bare figure. */
export const amount = ({ value, margin }) =>
  number(value, margin, Number.isInteger(value) ? 1 : 0.1);

export const pieces = (estimate) => `${amount(estimate)} piece${estimate.value === 1 ? "" : "s"}`;

/** Times a power of ten, without the stray digits of binary arithmetic. */
const shift = (text, factor) => String(Number((text * factor).toPrecision(15)));
const isNumber = (text) => text !== "" && Number.isFinite(Number(text));

/** Between a share of 1 and a percent box. Text that is no number is left for the API to refuse. */
export const inPercent = (text) => (isNumber(text) ? shift(text, 100) : text.replace(/%$/, ""));
export function fromPercent(text) {
  const digits = text.replace(/\s*%$/, "");
  return isNumber(digits) ? shift(digits, 0.01) : digits && `${digits}%`;
}

export const fairShare = (chance) => percent(chance).replace(".0%", "%");

/** A margin to one digit, rounded up, but not for the trace that the API's own rounding adds. */
export function plusOrMinus(margin) {
  const step = 10 ** Math.floor(Math.log10(margin || 1));
  const digit = Math.ceil(margin / step - 0.005);
  return `±\u00a0${number(digit * step, 0, digit === 10 ? 10 * step : step)}`;
}

/** A percentile moves in whole spins, so enough games leave it no margin to speak of. */
export function timeMargin(minutes) {
  if (!minutes) return null;
  if (minutes < 0.1) return `${plusOrMinus(minutes * 60)}\u00a0sec`;
  if (minutes < 100) return `${plusOrMinus(minutes)}\u00a0min`;
  return minutes < 2 * DAY
    ? `${plusOrMinus(minutes / 60)}\u00a0h`
    : `${plusOrMinus(minutes / DAY)}\u00a0days`;
}

/** A margin that leaves a length its first digit, since a length of 0 would be nonsense. */
export const sparing = (length, margin) => Math.min(margin, length / 2);

export function duration(minutes, fullMargin = 0) {
  const margin = sparing(minutes, fullMargin);
  if (minutes < 3 && margin < 0.5) return inSixties(minutes * 60, margin * 60, "min", "sec");
  if (minutes < DAY && margin < 50) return inSixties(minutes, margin, "h", "min");
  if (minutes < 3 * DAY) return `${number(minutes / 60, margin / 60)}\u00a0h`;
  return `${number(minutes / DAY, margin / DAY)}\u00a0days`;
}

function inSixties(amount, margin, large, small) {
  const step = Math.max(1, decade(margin));
  const whole = Math.round(amount / step) * step;
  const parts = [
    whole >= 60 && [Math.floor(whole / 60), large],
    (whole % 60 > 0 || !whole) && [whole % 60, small],
  ];
  return parts.filter(Boolean).flat().join("\u00a0");
}

export const PERCENTILES = { p10: 0.1, p25: 0.25, median: 0.5, p75: 0.75, p90: 0.9, p99: 0.99 };

/** A percentile of a length in minutes, as a duration. */
export const percentile = (minutes, name) => duration(minutes[name], minutes.margins[name]);

/** One figure of a flat row, such as a table's cell, with its margin. */
export const estimateIn = (row, name) => ({ value: row[name], margin: row[`${name}_margin`] });

/** Such as "3, 2 and 4". */
export const joined = (items) => new Intl.ListFormat("en-GB").format(items.map(String));

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
