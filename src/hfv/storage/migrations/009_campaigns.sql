CREATE TABLE campaigns (
    id TEXT PRIMARY KEY,
    version INTEGER NOT NULL,  -- rises with every step
    updated TEXT NOT NULL,
    request TEXT NOT NULL,     -- a digest of the one that made this version, in case it is resent
    summary BLOB NOT NULL,     -- JSON: storage.campaigns.CampaignSummary
    file BLOB NOT NULL         -- a campaign file with no battles, which carries its own format number
);

-- A row outlasts its battle, so that a replay can be put back from the copy.
CREATE TABLE campaign_battles (
    campaign TEXT NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    round INTEGER NOT NULL,
    kind TEXT NOT NULL,  -- table or companion
    battle TEXT UNIQUE,  -- its id in `battles` or `companions`; none until an imported one is opened
    copy BLOB,           -- compressed, once its result is in the books
    PRIMARY KEY (campaign, round)
);
