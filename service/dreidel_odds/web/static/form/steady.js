// On a narrow screen the answer stands above the form, and changes height with its words.
// This keeps the form still under the finger that is using it.

export function holdSteady(form, above) {
  let top; // where the form is on the screen, while it is in use
  const place = () => form.getBoundingClientRect().top;
  const notice = ({ target }) => {
    const isBelow = above.getBoundingClientRect().bottom <= place();
    top = isBelow && form.contains(target) ? place() : undefined;
  };
  for (const type of ["pointerdown", "focusin", "input"]) addEventListener(type, notice, true);
  addEventListener("scroll", () => top === undefined || (top = place()));
  addEventListener("resize", () => top === undefined || (top = place()));

  const observer = new ResizeObserver(() => {
    above.style.minHeight = "";
    if (top === undefined) return;
    // @ts-expect-error: these types lack "instant", which the browsers have
    scrollBy({ top: place() - top, behavior: "instant" });
    // At the top of the page there is nowhere to scroll to, so the answer keeps its height.
    const shortfall = top - place();
    if (shortfall >= 1) above.style.minHeight = `${above.offsetHeight + shortfall}px`;
  });
  for (const part of above.children) observer.observe(part);
}
