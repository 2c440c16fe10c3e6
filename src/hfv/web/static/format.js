// Ids and numbers, as a player reads them.

/** An id such as left-leg, as it is said. @param {string} id */
export const words = (id) => id.replaceAll("-", " ");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** "1 turn", "2 turns". @param {number} number @param {string} noun */
export const count = (number, noun) =>
  `${number.toLocaleString("en-GB")} ${noun}${number === 1 ? "" : "s"}`;

/** @param {number} amount */
export const dollars = (amount) => `$${amount.toLocaleString("en-GB")}`;

/** "+2", "0" or "−1". @param {number} amount */
export const signed = (amount) => (amount > 0 ? `+${amount}` : String(amount).replace("-", "−"));

/** An id such as light-hfv, as a heading. @param {string} id */
export const title = (id) =>
  capital(
    id
      .split("-")
      .map((word) => (word === "hfv" ? "HFV" : word))
      .join(" "),
  );

/** @param {string} reason */
export const sentence = (reason) => `${capital(reason)}${/[.!?]$/.test(reason) ? "" : "."}`;

/** @param {string} time As the server stamps it. */
export const dateAndTime = (time) =>
  new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** "A, B and C". @param {string[]} parts */
export const listOf = (parts) => new Intl.ListFormat("en-GB").format(parts);
