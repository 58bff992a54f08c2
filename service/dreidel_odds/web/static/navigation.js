// Marks the link, in the bar at the top, of the part of the page that is being read.

const READING_LINE = { rootMargin: "-25% 0px -74% 0px" };

export function startNavigation() {
  const links = [...document.querySelectorAll("nav a")];
  const observer = new IntersectionObserver((sightings) => {
    for (const { target, isIntersecting } of sightings) {
      const link = links.find(({ hash }) => hash === `#${target.id}`);
      link.ariaCurrent = isIntersecting ? "location" : null;
    }
  }, READING_LINE);
  for (const { hash } of links.slice(1)) observer.observe(document.querySelector(hash));
}
