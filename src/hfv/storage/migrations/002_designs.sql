CREATE TABLE designs (
    id TEXT PRIMARY KEY,
    version INTEGER NOT NULL,  -- rises with every change
    updated TEXT NOT NULL,
    design BLOB NOT NULL       -- a design file as JSON, which carries its own format number
);
