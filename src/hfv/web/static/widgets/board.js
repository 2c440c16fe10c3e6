// A table that pans and zooms by mouse, touch and keyboard, with a ruler.
import { caption, disc, path } from "../art/shapes.js";
import { tableArt, terrainDefs } from "../art/terrain.js";
import { fill, h, s, set } from "../dom.js";

/** @import { Point, Table } from "./types.js" */
/** @typedef {{move: (point: Point) => void, end?: (point: Point) => void}} Drag */

const SPACE_CM = 8;
const CLOSEST = 60; // pixels to the centimetre
const WOBBLE = 6; // pixels that a tap may stray
const TAG_ROOM = 40; // pixels kept between a point and the edge, for its name
export const ARROWS = /** @type {Record<string, number[]>} */ ({
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
});

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(b.x - a.x, b.y - a.y);

/** The compass heading from one point to another. @param {Point} from @param {Point} to */
export const bearing = (from, to) =>
  ((Math.atan2(to.x - from.x, from.y - to.y) * 180) / Math.PI + 360) % 360;

export class Board {
  /** @type {(point: Point, target: Element) => void} */
  onTap = () => {};
  /**
   * Return a drag to take the place of panning.
   * @type {(point: Point, target: Element) => Drag | null | undefined}
   */
  onGrab = () => null;
  /** Return true to take an arrow key that would pan. @type {(event: KeyboardEvent) => boolean} */
  onArrow = () => false;
  /** Told when the player pans or zooms. */
  onLook = () => {};
  /**
   * Told the middle and size of what is in view, whenever that changes.
   * @type {(centre: Point, width: number, height: number) => void}
   */
  onView = () => {};
  glides = !matchMedia("(prefers-reduced-motion: reduce)").matches;
  /** If so, the view cuts to where it is going, since a glide would stutter. */
  slowToDraw = false;

  #size = { width: 100, depth: 100 };
  #centre = { x: 50, y: 50 };
  #scale = 1;
  #fitted = true;
  #glide = 0;
  #terrain = s("g");
  #stack = s("g");
  #tape = s("g", { class: "tape", "pointer-events": "none" });
  /** @type {Map<string, SVGGElement>} */
  #layers = new Map();
  /**
   * Where each finger or button that is down was last seen, in pixels.
   * @type {Map<number, Point>}
   */
  #pointers = new Map();
  /** @type {{at: Point, target: Element, drag?: Drag | null, moved: boolean} | null} */
  #press = null;
  /** The ruler's ends, while it is out. @type {Point[] | null} */
  #ruler = null;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.svg = s(
      "svg",
      {
        tabindex: 0,
        role: "application",
        "aria-label":
          "The table. Arrow keys pan, plus and minus zoom, " +
          "0 shows it all, and M takes out the ruler.",
        onpointerdown: (event) => this.#down(event),
        onpointermove: (event) => this.#move(event),
        onpointerup: (event) => this.#up(event),
        onpointercancel: (event) => this.#up(event),
        onkeydown: (event) => this.#key(event),
      },
      terrainDefs(),
      this.#terrain,
      this.#stack,
      this.#tape,
    );
    this.svg.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode ? 30 : event.ctrlKey ? 5 : 1);
        this.zoom(Math.exp(-clamp(pixels, -200, 200) / 500), this.#pointAt(event));
      },
      { passive: false },
    );
    const tool = (
      /** @type {string} */ name,
      /** @type {string} */ d,
      /** @type {() => void} */ onclick,
    ) => h("button", { type: "button", title: name, "aria-label": name, onclick }, icon(d));
    this.rulerButton = set(
      tool("Ruler", "M3 16L16 3L21 8L8 21ZM7 12L9 14M10 9L12 11M13 6L15 8", () =>
        this.toggleRuler(),
      ),
      { "aria-pressed": false },
    );
    this.reading = h("output", { class: "reading" });
    this.tools = h(
      "div",
      { class: "board-tools" },
      [
        tool("Zoom in", "M12 5V19M5 12H19", () => this.zoom(1.4)),
        tool("Zoom out", "M5 12H19", () => this.zoom(1 / 1.4)),
      ].map((button) => set(button, { "data-repeats": true })),
      tool("Show the whole table", "M4 9V4H9M15 4H20V9M20 15V20H15M9 20H4V15", () =>
        this.shortcut("0"),
      ),
      this.rulerButton,
    );
    host.classList.add("board");
    host.prepend(this.svg, this.tools, this.reading);
    this.host = host;
    new ResizeObserver(() => (this.#fitted ? this.fit() : this.#draw())).observe(host);
  }

  /** Pixels to the centimetre. */
  get scale() {
    return this.#scale;
  }

  /** @param {Table} table */
  setTable(table) {
    fill(this.#terrain, tableArt(table));
    if (table.width === this.#size.width && table.depth === this.#size.depth) return;
    this.#size = { width: table.width, depth: table.depth };
    this.fit();
  }

  /** Layers are stacked in the order in which they are first asked for. @param {string} name */
  layer(name) {
    const layer =
      this.#layers.get(name) ?? this.#stack.appendChild(s("g", { class: `layer-${name}` }));
    this.#layers.set(name, layer);
    return layer;
  }

  fit() {
    this.look({ x: this.#size.width / 2, y: this.#size.depth / 2 }, this.#wholeScale());
    this.#fitted = true;
  }

  /** @param {Point} centre @param {number} [scale] */
  look(centre, scale = this.#scale) {
    cancelAnimationFrame(this.#glide);
    this.#scale = clamp(scale, Math.min(this.#wholeScale() * 0.7, CLOSEST), CLOSEST);
    this.#centre = {
      x: clamp(centre.x, 0, this.#size.width),
      y: clamp(centre.y, 0, this.#size.depth),
    };
    this.#fitted = false;
    this.#draw();
  }

  /** @param {number} factor @param {Point} [about] The point that stays still. */
  zoom(factor, about = this.#centre) {
    const [centre, before] = [this.#centre, this.#scale];
    this.onLook();
    this.look(centre, before * factor);
    const kept = before / this.#scale;
    this.look({
      x: about.x + (centre.x - about.x) * kept,
      y: about.y + (centre.y - about.y) * kept,
    });
  }

  /**
   * Pan as little as brings these points into view. If they do not all fit, the first wins.
   * @param {Point[]} points @param {number} [margin] In centimetres.
   */
  reveal(points, margin = 8) {
    if (!this.#fitted)
      this.#glideTo(this.#nearest(this.#centre, this.#scale, points, margin), this.#scale);
  }

  /**
   * Zoom and pan to hold these points, but leave alone a view that is nearly as good.
   * @param {Point[]} points @param {number} margin In centimetres.
   * @param {number} least The scale below which the first points win over the rest. @param {number}
   *   most
   */
  frame(points, margin, least, most) {
    const [across, down] = /** @type {const} */ (["x", "y"]).map((axis) => {
      const [low, high] = [Math.min, Math.max].map((pick) =>
        pick(...points.map((point) => point[axis])),
      );
      return { middle: (low + high) / 2, span: high - low + 2 * margin };
    });
    const snug = Math.min(this.host.clientWidth / across.span, this.host.clientHeight / down.span);
    const best = Math.max(clamp(snug, least, most), this.#wholeScale());
    if (this.#scale <= best && this.#scale > best * 0.75 && !this.#fitted)
      return this.reveal(points, margin * 0.75);
    const scale = Math.max(best * 0.92, this.#wholeScale());
    const { width, depth } = this.#size;
    // Show as little as possible of what lies beyond the table.
    const inside = (
      /** @type {number} */ middle,
      /** @type {number} */ side,
      /** @type {number} */ pixels,
    ) => {
      const half = Math.min(side / 2, pixels / scale / 2 - 4);
      return clamp(middle, half, side - half);
    };
    const centre = {
      x: inside(across.middle, width, this.host.clientWidth),
      y: inside(down.middle, depth, this.host.clientHeight),
    };
    this.#glideTo(this.#nearest(centre, scale, points, margin * 0.75), scale);
  }

  /** @param {Point} centre @param {number} scale @param {Point[]} points @param {number} margin */
  #nearest(centre, scale, points, margin) {
    // The buttons lie over the top of the table, and the news over about as much of its foot.
    // On a phone that is held sideways they stand down its right side.
    const { offsetTop, offsetWidth, offsetHeight } = this.tools;
    const [aside, above] =
      offsetHeight > offsetWidth ? [offsetWidth, TAG_ROOM / 2] : [0, offsetTop + offsetHeight];
    const [across, down] = [
      [this.host.clientWidth, aside + TAG_ROOM],
      [this.host.clientHeight, above + TAG_ROOM / 2],
    ].map(([pixels, room]) => Math.max(0, pixels / scale / 2 - Math.max(margin, room / scale)));
    return points.reduceRight(
      (last, { x, y }) => ({
        x: clamp(last.x, x - across, x + across),
        y: clamp(last.y, y - down, y + down),
      }),
      centre,
    );
  }

  /** @param {Point} to @param {number} scale */
  #glideTo(to, scale) {
    const [from, before, start] = [this.#centre, this.#scale, performance.now()];
    if (this.#press || (!distance(from, to) && scale === before)) return;
    if (!this.glides || this.slowToDraw) return this.look(to, scale);
    const step = () => {
      const share = 1 - (1 - Math.min(1, (performance.now() - start) / 350)) ** 3;
      this.look(
        { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share },
        before + (scale - before) * share,
      );
      if (share < 1) this.#glide = requestAnimationFrame(step);
    };
    step();
  }

  toggleRuler() {
    this.#measure(this.#ruler ? null : [this.#centre, this.#centre]);
    this.svg.focus({ preventScroll: true });
  }

  #wholeScale() {
    const { width, depth } = this.#size;
    return Math.min(this.host.clientWidth / (width + 8), this.host.clientHeight / (depth + 8)) || 1;
  }

  #draw() {
    const [width, height] = [this.host.clientWidth, this.host.clientHeight].map(
      (pixels) => (pixels || 1) / this.#scale,
    );
    set(this.svg, {
      viewBox: `${this.#centre.x - width / 2} ${this.#centre.y - height / 2} ${width} ${height}`,
      style: { "--px": 1 / this.#scale },
    });
    this.svg.classList.toggle("far", this.#scale < 3.5);
    this.onView(this.#centre, width, height);
  }

  /** Where a point of the table is in the window, in pixels. @param {Point} point */
  onScreen(point) {
    const { x, y } = new DOMPoint(point.x, point.y).matrixTransform(
      this.svg.getScreenCTM() ?? undefined,
    );
    return { x, y };
  }

  /** @param {{clientX: number, clientY: number}} event */
  #pointAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.svg.getScreenCTM()?.inverse(),
    );
    return { x, y };
  }

  /** @param {Point[] | null} ends */
  #measure(ends) {
    this.#ruler = ends;
    set(this.rulerButton, { "aria-pressed": Boolean(ends) });
    this.svg.classList.toggle("measuring", Boolean(ends));
    if (!ends) {
      fill(this.#tape);
      fill(this.reading);
      return;
    }
    const [from, to] = ends;
    const cm = distance(from, to);
    const text = `${cm.toFixed(1)} cm, ${(cm / SPACE_CM).toFixed(1)} spaces`;
    const d = `M${from.x} ${from.y}L${to.x} ${to.y}`;
    fill(
      this.#tape,
      path(d, "none", { class: "under" }),
      path(d, "none", { "stroke-dasharray": SPACE_CM }),
      ends.map(({ x, y }) => disc(x, y, 4 / this.#scale, "#fff")),
      cm > 0 && caption(text, to, "", -12),
    );
    fill(
      this.reading,
      cm
        ? `${text}, heading ${Math.round(bearing(from, to)) % 360}°`
        : "Drag to measure. Or move the end with the arrow keys, " +
            "and press Enter to start from there.",
    );
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button > 1) return;
    const at = { x: event.clientX, y: event.clientY };
    this.#pointers.set(event.pointerId, at);
    this.svg.setPointerCapture(event.pointerId);
    if (this.#press && this.#pointers.size > 1) {
      this.#press = { ...this.#press, drag: null, moved: true };
      return;
    }
    const [point, target] = [this.#pointAt(event), /** @type {Element} */ (event.target)];
    const tape = { move: (/** @type {Point} */ to) => this.#measure([point, to]) };
    this.#press = {
      at,
      target,
      moved: false,
      drag: event.button ? null : this.#ruler ? tape : this.onGrab(point, target),
    };
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const [press, last] = [this.#press, this.#pointers.get(event.pointerId)];
    const at = { x: event.clientX, y: event.clientY };
    if (!press || !last || (!press.moved && distance(press.at, at) < WOBBLE)) return;
    press.moved = true;
    this.#pointers.set(event.pointerId, at);
    if (press.drag) return press.drag.move(this.#pointAt(event));
    const other = [...this.#pointers.values()].find((each) => each !== at);
    const pixels = this.#scale * (other ? 2 : 1);
    this.onLook();
    this.look({
      x: this.#centre.x - (at.x - last.x) / pixels,
      y: this.#centre.y - (at.y - last.y) / pixels,
    });
    if (other) {
      const between = this.#pointAt({
        clientX: (at.x + other.x) / 2,
        clientY: (at.y + other.y) / 2,
      });
      this.zoom((distance(at, other) || 1) / (distance(last, other) || 1), between);
    }
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    if (!this.#pointers.delete(event.pointerId) || this.#pointers.size || !press) return;
    this.#press = null;
    if (event.type === "pointercancel") return;
    if (press.moved) press.drag?.end?.(this.#pointAt(event));
    else if (!this.#ruler && !event.button) this.onTap(this.#pointAt(event), press.target);
  }

  /** @param {number[]} arrow */
  #pan([across, down]) {
    this.onLook();
    this.look({
      x: this.#centre.x + (across * 60) / this.#scale,
      y: this.#centre.y + (down * 60) / this.#scale,
    });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [key, arrow, ruler] = [event.key, ARROWS[event.key], this.#ruler];
    if (arrow && ruler) {
      const stride = event.shiftKey ? SPACE_CM : 1;
      const end = { x: ruler[1].x + arrow[0] * stride, y: ruler[1].y + arrow[1] * stride };
      this.#measure([ruler[0], end]);
      this.reveal([end]);
    } else if (arrow) {
      if (!this.onArrow(event)) this.#pan(arrow);
    } else if (ruler && key === "Enter") {
      this.#measure([ruler[1], ruler[1]]);
    } else if (ruler && key === "Escape") {
      this.toggleRuler();
    } else if (!this.shortcut(key)) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  /**
   * The keys that a page may pass on from anywhere. Returns whether it was one.
   * @param {string} key
   */
  shortcut(key) {
    if (key === "+" || key === "=") this.zoom(1.4);
    else if (key === "-") this.zoom(1 / 1.4);
    else if (key === "0") this.fit();
    else if (key.toLowerCase() === "m") this.toggleRuler();
    else return false;
    if (key === "0") this.onLook();
    return true;
  }
}

/** A line drawing, 24 units square. @param {string} d */
export const icon = (d) =>
  s("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, s("path", { d }));
