// Bringing a field or an entry into view.
import { pathText, showPart, work } from "./draft.js";
import { forms, verdict } from "./verdict.js";

/** @import { Path } from "./types.js" */

/** The name, description and author stand alone. @param {Path[number] | undefined} key */
const isSection = (key) => key !== undefined && !forms.about.some((field) => field.key === key);

/** The part that shows it. @param {Path} path */
export function partWith([section, id]) {
  if (section === "mounts") return "hard-points";
  if (section !== "tables") return isSection(section) ? `${section}` : "about";
  const kind = verdict.made.tables.find((table) => table.id === id)?.kind;
  return kind === "location" ? "locations" : "tables";
}

/** @param {Path} path */
const drawn = (path) => document.querySelector(`#form [data-path="${CSS.escape(pathText(path))}"]`);

/** @param {Path} path */
export function reveal(path) {
  work.unfolded.add(`${path[0]}.${path[1]}`);
  work.onChange(false);
  if (!drawn(path.slice(0, 2))) showPart(partWith(path));
  const place = path.map((_, left) => drawn(path.slice(0, path.length - left))).find(Boolean);
  for (let fold = place?.closest("details"); fold; fold = fold.parentElement?.closest("details"))
    fold.open = true;
  const control =
    place?.querySelector("[aria-invalid=true]") ?? place?.querySelector("input, select, textarea");
  if (control instanceof HTMLElement) control.focus({ preventScroll: true });
  place?.scrollIntoView({ block: place.clientHeight > innerHeight / 2 ? "start" : "center" });
}
