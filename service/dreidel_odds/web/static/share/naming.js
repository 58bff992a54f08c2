// How a saved file says what it is of, and where it is from.

const LONGEST_NAME = 120;

/** Such as "dreidel-seats-classic-4-players-with-10-pieces-each-8-seconds-a-spin". */
export function fileName(card, rules) {
  const words = `dreidel ${card} ${rules ?? ""}`.toLowerCase().replaceAll("’", "");
  const name = words.match(/\w+(\.\d+)?/g).join("-");
  return name.length > LONGEST_NAME ? name.slice(0, name.lastIndexOf("-", LONGEST_NAME)) : name;
}

const PRIVATE_HOST = /^[^.]*$|^[\d.]+$|\.(localhost|local|internal|lan|home\.arpa)$/;

/** This site's name, unless it would mean nothing to someone who is sent a picture. */
export const publicHost = () => (PRIVATE_HOST.test(location.hostname) ? null : location.host);
