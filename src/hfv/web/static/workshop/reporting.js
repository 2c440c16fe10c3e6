import { ApiError } from "../api.js";
import { sentence } from "../format.js";
import { toast } from "../notices.js";

/** A handler that tells the user if the server refuses. @param {() => Promise<unknown>} act */
export const reporting = (act) => () =>
  act().catch((error) => {
    if (!(error instanceof ApiError)) throw error;
    toast(sentence(error.forForm), "error");
  });
