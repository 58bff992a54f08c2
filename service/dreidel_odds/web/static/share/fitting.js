// Tells the page around an embedded card how tall the card is, if fit.js is listening there.

export function offerHeight() {
  const tell = (message) => parent.postMessage(message, "*");
  const observer = new ResizeObserver(() => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    if (height) tell({ dreidelOdds: "height", height }); // a hidden frame has none
  });
  addEventListener("message", ({ data, source }) => {
    if (source !== parent || data?.dreidelOdds !== "listening") return;
    document.body.classList.add("fitted");
    observer.observe(document.body);
  });
  tell({ dreidelOdds: "ready" });
}
