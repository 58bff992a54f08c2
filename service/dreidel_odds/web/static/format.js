// Numbers in words. None shows a digit finer than the first digit of its margin.

const Z = 1.96;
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

export const percent = (chance, margin = 0, finest = 0.1) =>
  `${number(100 * chance, 100 * margin, finest)}%`;

/** Times a power of ten, without the stray digits of binary arithmetic. */
export const shift = (value, factor) => Number((value * factor).toPrecision(15));

export const fairShare = (chance) => percent(chance).replace(".0%", "%");

/** A margin to one digit, rounded up. */
export function plusOrMinus(margin) {
  const step = 10 ** Math.floor(Math.log10(margin || 1));
  return `±\u00a0${number(Math.ceil(margin / step) * step, 0, step)}`;
}

export function timeMargin(minutes) {
  if (minutes < 0.1) return `${plusOrMinus(Math.max(1, minutes * 60))}\u00a0sec`;
  if (minutes < 100) return `${plusOrMinus(minutes)}\u00a0min`;
  return minutes < 2 * DAY
    ? `${plusOrMinus(minutes / 60)}\u00a0h`
    : `${plusOrMinus(minutes / DAY)}\u00a0days`;
}

export function duration(minutes, margin = 0) {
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

/** A percentile as a duration. The API gives it no margin, so its neighbours supply the slope. */
export function percentile(minutes, name, simulation) {
  if (!simulation) return duration(minutes[name]);
  const names = Object.keys(PERCENTILES);
  const [index, share] = [names.indexOf(name), PERCENTILES[name]];
  const [low, high] = [names[index - 1] ?? name, names[index + 1] ?? name];
  const slope = (minutes[high] - minutes[low]) / (PERCENTILES[high] - PERCENTILES[low]);
  return duration(minutes[name], Z * slope * Math.sqrt((share * (1 - share)) / simulation.games));
}

/** For a table's cell or a piece of advice: a median is a little less sure than a mean. */
export const medianMargin = (figures) =>
  (1.5 * figures.mean_minutes * figures.mean_spins_margin) / figures.mean_spins;

export const sentences = (text) => text.split(/(?<=\.) /);
