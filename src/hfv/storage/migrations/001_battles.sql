CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE battles (
    id TEXT PRIMARY KEY,
    version INTEGER NOT NULL,  -- rises with every change, an undo included
    updated TEXT NOT NULL,
    progress BLOB NOT NULL     -- JSON: storage.battles.Progress
);

-- Apart from `battles`, which is rewritten at every order.
CREATE TABLE openings (
    battle TEXT PRIMARY KEY REFERENCES battles ON DELETE CASCADE,
    save BLOB NOT NULL  -- a save file with no entries, which carries its own format number
);

CREATE TABLE steps (
    battle TEXT NOT NULL REFERENCES battles ON DELETE CASCADE,
    number INTEGER NOT NULL,   -- from 1
    version INTEGER NOT NULL,  -- of the battle, once this step was made
    side TEXT,                 -- who gave the order
    entry BLOB NOT NULL,       -- JSON: an entry of that save
    PRIMARY KEY (battle, number)
);
CREATE INDEX steps_by_version ON steps (battle, version, number);

CREATE TABLE seats (
    token TEXT PRIMARY KEY,
    battle TEXT NOT NULL REFERENCES battles ON DELETE CASCADE,
    side TEXT  -- none for spectators
);
CREATE INDEX seats_by_battle ON seats (battle);

CREATE TABLE scenarios (
    id TEXT PRIMARY KEY,
    updated TEXT NOT NULL,
    summary BLOB NOT NULL,  -- JSON: storage.scenarios.Summary
    file BLOB NOT NULL,     -- TOML
    house_rules BLOB        -- TOML
);
