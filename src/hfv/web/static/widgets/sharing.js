// The owner's switches for letting in other devices: the home network, and a tunnel.
import { ApiError, del, put } from "../api.js";
import { h } from "../dom.js";
import { sentence } from "../format.js";
import { oneAtATime } from "../gestures.js";
import { copyButton, copyField } from "./seat_link.js";

/** @import { Schemas } from "../types.js" */
/** @typedef {Schemas["SharingState"]} Sharing */
/** @typedef {"home" | "tunnel"} Way */
/** @typedef {(way: Way, request: () => Promise<unknown>) => unknown} Change */

const DOWNLOADS = "https://github.com/cloudflare/cloudflared/releases";

/** Why the last change to each was refused. */
const refusals = { home: "", tunnel: "" };

/** @param {Way} way @param {() => Promise<unknown>} request */
async function attempt(way, request) {
  refusals[way] = "";
  try {
    await request();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    refusals[way] = sentence(error.message);
  }
}

/** @param {string | null} [address] */
const openHome = (address = null) => put("/sharing/home", {}, { address });

/** If it is refused, the panel says why. */
export const letInHomeNetwork = () => attempt("home", openHome);

/**
 * @param {Sharing} sharing
 * @param {() => unknown} refresh Asks for the links afresh, and draws them and this panel again.
 */
export function sharingPanel(sharing, refresh) {
  /** @type {Change} */
  const change = oneAtATime((way, request) => attempt(way, request).then(refresh));
  return h(
    "div",
    { class: "stack sharing", "data-key": "sharing" },
    sharing.started_at
      ? h("p", { class: "hint" }, `hfv was started for other devices, at ${sharing.started_at}.`)
      : homeNetwork(sharing, change),
    refusal("home"),
    h(
      "details",
      { open: Boolean(sharing.tunnel_target) || undefined },
      h("summary", {}, "A friend who is somewhere else", sharing.tunnel && ": let in"),
      h("div", { class: "stack" }, tunnel(sharing, change), refusal("tunnel")),
    ),
  );
}

/** @param {Way} way */
const refusal = (way) => h("p", { class: "message error", "aria-live": "polite" }, refusals[way]);

/** @param {Sharing} sharing @param {Change} change */
function homeNetwork({ home, addresses, tunnel }, change) {
  const toggle = () =>
    change("home", home ? () => del("/sharing/{way}", { way: "home" }) : openHome);
  const shut = tunnel
    ? "The links go through the tunnel."
    : "These links work only on this computer.";
  return [
    h(
      "div",
      { class: "row spread" },
      h(
        "p",
        { class: home ? "good" : "muted", role: "status" },
        home ? "Open to your home network." : shut,
      ),
      h(
        "button",
        { type: "button", class: !home && !tunnel && "primary", onclick: toggle },
        home ? "Shut them out" : "Let in other devices",
      ),
    ),
    home && troubleshooting(home, addresses, change),
  ];
}

/** @param {string} home @param {string[]} addresses @param {Change} change */
function troubleshooting(home, addresses, change) {
  const { hostname, port } = new URL(home);
  /** @param {{currentTarget: HTMLSelectElement}} event */
  const onchange = ({ currentTarget: { value } }) => change("home", () => openHome(value));
  return h(
    "details",
    {},
    h("summary", {}, "If the link does not open"),
    h(
      "p",
      { class: "hint" },
      "The other device must be on the same Wi-Fi, and not on its guest network. ",
      `If this computer has a firewall, let Python through it, or port ${port}. `,
      "When hfv stops, the network is shut out until you let it in again.",
    ),
    addresses.length > 1 &&
      h(
        "label",
        { class: "field" },
        h("span", {}, "This computer has several addresses. Try another"),
        h(
          "select",
          { onchange },
          addresses.map((value) => h("option", { value, selected: value === hostname }, value)),
        ),
      ),
  );
}

/** @param {Sharing} sharing @param {Change} change */
function tunnel({ tunnel_target: target, tunnel: url }, change) {
  const toggle = () =>
    change("tunnel", () =>
      target ? del("/sharing/{way}", { way: "tunnel" }) : put("/sharing/tunnel", {}, {}),
    );
  return [
    h(
      "p",
      { class: "hint" },
      "hfv has no server on the internet, so a friend outside your home needs a tunnel to this ",
      "computer. That is another program, which you run. This computer, hfv and the tunnel must ",
      "all be on whenever your friend plays. Your friend needs only a browser.",
    ),
    target && recipe(target, url, change),
    h(
      "div",
      { class: "row" },
      h(
        "button",
        { type: "button", onclick: toggle },
        target ? "Shut the tunnel out" : "Set up a tunnel",
      ),
    ),
  ];
}

/** @param {string} target @param {string | null} url @param {Change} change */
function recipe(target, url, change) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const pasted = `${new FormData(event.currentTarget).get("url")}`;
    change("tunnel", () => put("/sharing/tunnel", {}, { url: pasted }));
  };
  const step = (/** @type {import("../dom.js").Child[]} */ ...parts) =>
    h("li", { style: { "margin-bottom": ".6rem" } }, parts);
  return [
    h(
      "ol",
      { class: "small", style: { "padding-left": "1.2rem" } },
      step(
        "Install Cloudflare's free ",
        h("a", { href: DOWNLOADS, target: "_blank", rel: "noreferrer" }, "cloudflared"),
        ". It needs no account. On Windows, run ",
        h("code", {}, "winget install Cloudflare.cloudflared"),
        "; on a Mac, ",
        h("code", {}, "brew install cloudflared"),
        ".",
      ),
      step(
        "Run this in a new terminal, and leave it running. Keep to this port, which lets in ",
        "nobody but guests with a link.",
        h(
          "div",
          { class: "row" },
          copyField(`cloudflared tunnel --url ${target}`, "The tunnel's command"),
          copyButton("command"),
        ),
      ),
      step(
        "Paste the address that it prints, which ends in trycloudflare.com.",
        h(
          "form",
          { class: "row", onsubmit },
          h("input", {
            class: "grow",
            name: "url",
            required: true,
            inputmode: "url",
            autocomplete: "off",
            placeholder: url ?? "https://….trycloudflare.com",
            "aria-label": "The tunnel's address",
          }),
          h("button", {}, "Use it"),
        ),
      ),
    ),
    h(
      "p",
      { class: "message success", "aria-live": "polite" },
      url && `The links now start with ${url}. hfv cannot test that, so open one to try it.`,
    ),
    h(
      "p",
      { class: "hint" },
      "The address changes each time the tunnel starts: paste the new one, and send the link ",
      "again. Cloudflare can read what passes through, and does not promise to keep it up.",
    ),
  ];
}
