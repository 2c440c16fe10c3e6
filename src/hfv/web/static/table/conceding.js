// The Concede button.
import { post } from "../api.js";
import { find } from "../dom.js";
import { answerTo } from "../notices.js";
import { isCampaignJob } from "../widgets/job_bar.js";

/** @import { Outbox } from "./outbox.js" */
/** @import { Battle } from "./types.js" */

const JOB_STAKES =
  " If the team concedes, it loses the job and some confidence, and leaves behind any machine" +
  " that has fallen or cannot move. The result goes into the campaign's books, and cannot be undone.";

/** @param {Battle} battle */
export function offerToConcede({ may_concede: sides }) {
  find("#concede").hidden = !sides.length;
}

/** On a shared page, the question also asks which side gives up. @param {Outbox} outbox */
export async function concede(outbox) {
  const { id, battle } = outbox.feed;
  const sides = battle?.may_concede ?? [];
  const side = await answerTo(
    `Concede the battle${sides.length === 1 ? ` for ${sides[0]}` : ""}? ` +
      "A side that concedes takes no further part." +
      (isCampaignJob ? JOB_STAKES : ""),
    sides.map((value) => ({
      value,
      label: sides.length === 1 ? "Concede" : `Concede for ${value}`,
      kind: "danger",
    })),
  );
  if (side)
    outbox.press(() =>
      outbox.send((change, signal) =>
        post("/battles/{id}/concede", { id }, { ...change, side }, signal),
      ),
    );
}
