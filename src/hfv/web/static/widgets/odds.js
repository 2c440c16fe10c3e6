// Chances, as bars.
import { h } from "../dom.js";

/** @typedef {{label: string, chance: string | number, good?: boolean | null}} Odds */

/** @param {string | number} chance Such as "1/6". An exact one can have hundreds of digits. */
export function fraction(chance) {
  const [top, bottom] = String(chance).split("/");
  if (!bottom) return Number(top);
  return (
    Number((BigInt(top) * 10n ** 15n) / BigInt(bottom)) / 1e15 ||
    (top === "0" ? 0 : Number.MIN_VALUE)
  );
}

/** Only the impossible is 0%, and only the certain 100%. @param {string | number} chance */
export function percent(chance) {
  const share = fraction(chance);
  if (share > 0 && share < 0.01) return "<1%";
  return share > 0.99 && share < 1 ? ">99%" : `${Math.round(share * 100)}%`;
}

/** @param {Odds[]} rows */
export function oddsBars(rows) {
  return h(
    "ul",
    { class: "odds" },
    rows.map(({ label, chance, good }) =>
      h(
        "li",
        {
          class: good ? "welcome" : good === false && "unwelcome",
          title: typeof chance === "string" && chance.length < 12 && chance,
        },
        h("span", {}, label),
        h(
          "span",
          { class: "bar", "aria-hidden": true },
          h("i", { style: { width: `${fraction(chance) * 100}%` } }),
        ),
        h("b", { class: "num" }, percent(chance)),
      ),
    ),
  );
}
