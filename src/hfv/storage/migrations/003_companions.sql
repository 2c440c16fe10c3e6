CREATE TABLE companions (
    id TEXT PRIMARY KEY,
    token TEXT NOT NULL UNIQUE,  -- lets other phones in
    version INTEGER NOT NULL,    -- rises with every change, an undo included
    updated TEXT NOT NULL,
    summary BLOB NOT NULL,       -- JSON: storage.companions.CompanionSummary
    record BLOB NOT NULL         -- JSON: companion.record.Record, with its own format number
);
