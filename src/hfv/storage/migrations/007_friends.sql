-- A battle and its rematches are a series, whose oldest stored battle holds the seats of all.
-- A row outlasts its battle, so that a link with that battle's id still leads to the newest.
CREATE TABLE rematches (
    battle TEXT PRIMARY KEY,
    series TEXT NOT NULL,    -- the id of the first battle
    number INTEGER NOT NULL  -- from 1
);
CREATE INDEX rematches_by_series ON rematches (series, number);

CREATE TABLE messages (
    series TEXT NOT NULL,
    number INTEGER NOT NULL,  -- from 1
    sent TEXT NOT NULL,
    kind TEXT NOT NULL,       -- text, arrival or rematch
    role TEXT NOT NULL,       -- owner, seat or spectator
    side TEXT,
    text TEXT NOT NULL,
    PRIMARY KEY (series, number)
);
