import { button, html } from "./dom.js";

export const FACES = [
  { name: "nun", title: "Nun", letter: "נ", amountField: "nun_amount" },
  { name: "gimel", title: "Gimel", letter: "ג", amountField: "gimel_amount" },
  { name: "hey", title: "Hey", letter: "ה", amountField: "hey_amount" },
  { name: "shin", title: "Shin", letter: "ש", amountField: "shin_cost" },
];

/** Isolated, or neighbouring letters and digits would run right to left. */
export const hebrew = (letter, attributes = {}) =>
  html("bdi", { lang: "he", ...attributes }, letter);

export const faceButton = (face, onclick, attributes = {}) =>
  button([hebrew(face.letter, { "aria-hidden": "true" }), face.title], onclick, {
    class: "face",
    ...attributes,
  });
