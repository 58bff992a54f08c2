// A card as a PNG. The browser draws it, from an SVG that holds the card and the page's styles.

import { html } from "../dom.js";

const SHARPNESS = 2;

const nextFrame = () => new Promise(requestAnimationFrame);

/** `card` is laid out off screen first, so that its charts take the picture's width. */
export async function pictureFile(card) {
  const stage = html("div", { class: "off-stage", inert: "" }, card);
  document.body.append(stage);
  await nextFrame();
  await nextFrame();
  const { offsetWidth: width, offsetHeight: height } = card;
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(asSvg(card, width, height))}`;
  stage.remove();
  await image.decode();
  const canvas = html("canvas", { width: SHARPNESS * width, height: SHARPNESS * height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob(done));
}

function asSvg(card, width, height) {
  const styles = [...document.styleSheets]
    .filter(({ media }) => !media.length)
    .flatMap(({ cssRules }) => [...cssRules].map(({ cssText }) => cssText));
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">
    <style><![CDATA[${styles.join("\n")}]]></style>
    <foreignObject width="100%" height="100%">${new XMLSerializer().serializeToString(card)}</foreignObject>
  </svg>`;
}
