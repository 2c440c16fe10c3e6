CREATE TABLE rule_sets (
    id TEXT PRIMARY KEY,
    version INTEGER NOT NULL,  -- rises with every change
    updated TEXT NOT NULL,
    rule_set BLOB NOT NULL     -- JSON: storage.rule_sets.RuleSetFile
);
