import { button, html } from "./dom.js";

export const FACES = [
  { name: "nun", title: "Nun", letter: "נ" },
  { name: "gimel", title: "Gimel", letter: "ג" },
  { name: "hey", title: "Hey", letter: "ה" },
  { name: "shin", title: "Shin", letter: "ש" },
];

/** Isolated, or neighbouring letters and digits would run right to left. */
export const hebrew = (letter, attributes = {}) =>
  html("bdi", { lang: "he", ...attributes }, letter);

export const faceButton = (face, onclick, attributes = {}) =>
  button([hebrew(face.letter, { "aria-hidden": "true" }), face.title], onclick, {
    class: "face",
    ...attributes,
  });
