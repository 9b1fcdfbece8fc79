"""The tables of the judging database. A new file and an old one take the same steps to today's version."""

import sqlite3

VERSION_1 = """
CREATE TABLE links (owner TEXT PRIMARY KEY, token TEXT NOT NULL UNIQUE);
CREATE TABLE questions (
    id TEXT PRIMARY KEY, segment INTEGER NOT NULL, source TEXT NOT NULL,
    first TEXT NOT NULL, second TEXT NOT NULL, kind TEXT NOT NULL);
CREATE TABLE comparisons (
    segment INTEGER NOT NULL, system TEXT NOT NULL, baseline TEXT NOT NULL, text_hash TEXT NOT NULL,
    question TEXT NOT NULL, sign INTEGER NOT NULL,
    PRIMARY KEY (system, baseline, segment, text_hash, question));
CREATE TABLE sheet_items (
    id TEXT PRIMARY KEY, judge TEXT NOT NULL, question TEXT NOT NULL REFERENCES questions,
    swapped INTEGER NOT NULL);
CREATE TABLE votes (
    judge TEXT NOT NULL, judge_kind TEXT NOT NULL CHECK (judge_kind IN ('human', 'model')),
    question TEXT NOT NULL REFERENCES questions, preference INTEGER NOT NULL CHECK (preference IN (-1, 0, 1)),
    cast_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (judge, question))
"""
# Whom a sheet is for (NULL for the sheets of version 1), and what each import did, to take it back.
VERSION_2 = """
ALTER TABLE sheet_items ADD COLUMN judge_kind TEXT CHECK (judge_kind IN ('human', 'model'));
CREATE TABLE imports (
    number INTEGER PRIMARY KEY AUTOINCREMENT, files TEXT NOT NULL,
    imported_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP);
CREATE TABLE imported_answers (
    import_number INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    item TEXT NOT NULL REFERENCES sheet_items, judge TEXT NOT NULL, question TEXT NOT NULL, replaced INTEGER,
    PRIMARY KEY (judge, question, import_number),
    FOREIGN KEY (judge, question) REFERENCES votes ON DELETE CASCADE)
"""
# Who has which unanswered item, each pair's latest plan, and the looks that have been taken at it.
VERSION_3 = """
CREATE TABLE dealt (
    judge TEXT NOT NULL, judge_kind TEXT NOT NULL, question TEXT NOT NULL REFERENCES questions,
    undone INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (judge, question));
CREATE TABLE plans (
    system TEXT NOT NULL, baseline TEXT NOT NULL, texts TEXT NOT NULL, design TEXT NOT NULL,
    segments TEXT NOT NULL, comparisons INTEGER NOT NULL, after_vote INTEGER NOT NULL,
    PRIMARY KEY (system, baseline, texts));
CREATE TABLE looks (
    texts TEXT NOT NULL, judge_kind TEXT NOT NULL, planned INTEGER NOT NULL, terms TEXT NOT NULL,
    number INTEGER NOT NULL, comparisons INTEGER NOT NULL, excluded TEXT NOT NULL, evidence TEXT NOT NULL,
    decision TEXT NOT NULL,
    PRIMARY KEY (texts, judge_kind, planned, terms, number))
"""
# People and a model each have their own plan for a pair. An older plan, with no kind, serves both.
VERSION_4 = """
ALTER TABLE plans RENAME TO shared_plans;
CREATE TABLE plans (
    system TEXT NOT NULL, baseline TEXT NOT NULL, texts TEXT NOT NULL, design TEXT NOT NULL,
    segments TEXT NOT NULL, comparisons INTEGER NOT NULL, after_vote INTEGER NOT NULL,
    judge_kind TEXT NOT NULL,
    PRIMARY KEY (system, baseline, texts, judge_kind));
INSERT INTO plans SELECT *, '' FROM shared_plans ORDER BY rowid;
DROP TABLE shared_plans
"""
STEPS = (VERSION_1, VERSION_2, VERSION_3, VERSION_4)
FORMAT_VERSION = len(STEPS)


def upgrade(connection: sqlite3.Connection, version: int) -> None:
    """Steps run inside the caller's transaction, so a failed upgrade leaves the file as it was."""
    for reached, step in enumerate(STEPS[version:], version + 1):
        for statement in step.split(";"):
            connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {reached}")
