// For other sites: fits each embedded card's iframe to the card's height, as that changes.
// It is a classic script, which a page may load once for each card. Its address is public.
{
  const home = new URL("..", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;
  const frames = () =>
    [...document.querySelectorAll("iframe")].filter(({ src }) => src.startsWith(home));
  // A sandboxed frame has no origin to name, and the message holds nothing.
  const greet = (frame) => frame.contentWindow?.postMessage({ dreidelOdds: "listening" }, "*");

  addEventListener("message", ({ data, source }) => {
    const frame = frames().find(({ contentWindow }) => contentWindow === source);
    if (frame && data?.dreidelOdds === "ready") greet(frame);
    if (frame && data?.dreidelOdds === "height") {
      frame.style.boxSizing = "content-box";
      frame.style.height = `${Number(data.height)}px`;
    }
  });
  frames().forEach(greet); // for those that were ready first
}
