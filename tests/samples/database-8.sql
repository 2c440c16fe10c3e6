-- A database of schema 8, with two rule sets, which every release must open.
-- Do not change it.
PRAGMA user_version = 8;
BEGIN TRANSACTION;
CREATE TABLE battles (
    id TEXT PRIMARY KEY,
    version INTEGER NOT NULL,  -- rises with every change, an undo included
    updated TEXT NOT NULL,
    progress BLOB NOT NULL     -- JSON: storage.battles.Progress
);
CREATE TABLE companion_steps (
    battle TEXT NOT NULL REFERENCES companions ON DELETE CASCADE,
    number INTEGER NOT NULL,  -- from 0
    entry BLOB NOT NULL,      -- JSON: companion.record.Entry
    PRIMARY KEY (battle, number)
);
CREATE TABLE companions (
    id TEXT PRIMARY KEY,
    token TEXT NOT NULL UNIQUE,  -- lets other phones in
    version INTEGER NOT NULL,    -- rises with every change, an undo included
    updated TEXT NOT NULL,
    summary BLOB NOT NULL,       -- JSON: storage.companions.CompanionSummary
    record BLOB NOT NULL         -- JSON: companion.record.Record, with its own format number
);
CREATE TABLE designs (
    id TEXT PRIMARY KEY,
    version INTEGER NOT NULL,  -- rises with every change
    updated TEXT NOT NULL,
    design BLOB NOT NULL       -- a design file as JSON, which carries its own format number
);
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
CREATE TABLE openings (
    battle TEXT PRIMARY KEY REFERENCES battles ON DELETE CASCADE,
    save BLOB NOT NULL  -- a save file with no entries, which carries its own format number
);
CREATE TABLE plans (
    battle TEXT NOT NULL REFERENCES battles ON DELETE CASCADE,
    unit INTEGER NOT NULL,
    step INTEGER NOT NULL,    -- 0 for the plan as the player set it
    following BLOB NOT NULL,  -- JSON: model.plans.Following, or null once the plan is over
    PRIMARY KEY (battle, unit, step)
);
CREATE TABLE rematches (
    battle TEXT PRIMARY KEY,
    series TEXT NOT NULL,    -- the id of the first battle
    number INTEGER NOT NULL  -- from 1
);
CREATE TABLE rule_sets (
    id TEXT PRIMARY KEY,
    version INTEGER NOT NULL,  -- rises with every change
    updated TEXT NOT NULL,
    rule_set BLOB NOT NULL     -- JSON: storage.rule_sets.RuleSetFile
);
INSERT INTO "rule_sets" VALUES('d77afd99e536',1,'2026-12-31T05:59:26+00:00',CAST('{"name":"Brittle legs","description":"Leg armour buckles.","text":"format = 1\nname = \"Brittle legs\"\ndescription = \"Leg armour buckles.\"\n\n[tables]\nhfv-leg = [\"weapon\", \"weapon\", \"leg-frozen\", \"hip\", \"buckled-plate\", \"leg-destroyed\"]\n\n[criticals.buckled-plate]\nname = \"Buckled plate\"\neffects = [{ change = \"armour\", by = -2 }, { check = \"fall\" }]\n","from_forms":false} #1a263864' AS BLOB));
INSERT INTO "rule_sets" VALUES('02dba166ff49',1,'2026-12-31T05:59:26+00:00',CAST('{"name":"Scouts","description":"","text":"name = \"Scouts\"\n\n[numbers]\nfalls-on = 3\n\n[chassis.scout]\nbased-on = \"light-hfv\"\nname = \"Scout\"\ncost = 123000\n","from_forms":true} #88517272' AS BLOB));
CREATE TABLE scenarios (
    id TEXT PRIMARY KEY,
    updated TEXT NOT NULL,
    summary BLOB NOT NULL,  -- JSON: storage.scenarios.Summary
    file BLOB NOT NULL,     -- TOML
    house_rules BLOB        -- TOML
);
CREATE TABLE seats (
    token TEXT PRIMARY KEY,
    battle TEXT NOT NULL REFERENCES battles ON DELETE CASCADE,
    side TEXT  -- none for spectators
);
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
CREATE TABLE steps (
    battle TEXT NOT NULL REFERENCES battles ON DELETE CASCADE,
    number INTEGER NOT NULL,   -- from 1
    version INTEGER NOT NULL,  -- of the battle, once this step was made
    side TEXT,                 -- who gave the order
    entry BLOB NOT NULL, planned INTEGER NOT NULL DEFAULT 0,       -- JSON: an entry of that save
    PRIMARY KEY (battle, number)
);
CREATE INDEX steps_by_version ON steps (battle, version, number);
CREATE INDEX seats_by_battle ON seats (battle);
CREATE INDEX rematches_by_series ON rematches (series, number);
COMMIT;
