// The campaigns that are under way.
import { get } from "../api.js";
import { campaignRow } from "../campaign/listing.js";
import { fill, find } from "../dom.js";

export async function listCampaigns() {
  const { campaigns } = await get("/campaigns", {});
  const playing = campaigns.filter(({ summary }) => !summary.verdict);
  find("#under-way").hidden = !playing.length;
  fill(
    find("#campaigns"),
    playing.map((each) => campaignRow(each)),
  );
}
