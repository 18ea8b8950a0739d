-- Version 1 of the server's data. All that belongs to a class or a student goes with its row.

CREATE TABLE classes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    settings_revision INTEGER NOT NULL DEFAULT 0,
    feedback_revision INTEGER NOT NULL DEFAULT 0,
    gallery_revision INTEGER NOT NULL DEFAULT 0,
    -- The text of a class.json.
    settings TEXT
) STRICT;

CREATE TABLE students (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    work_revision INTEGER NOT NULL DEFAULT 0,
    -- In milliseconds since 1970, like all times.
    saved_at INTEGER,
    -- For their tile, as of their last save.
    status TEXT,
    UNIQUE (class, name_key)
) STRICT;

-- The SHA-256 of each card, and of the teacher's key, which has no student.
CREATE TABLE secrets (
    hash BLOB PRIMARY KEY,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    student INTEGER REFERENCES students ON DELETE CASCADE
) STRICT;

-- How many questions a student has put to the assistant since a time.
CREATE TABLE questions (
    student INTEGER PRIMARY KEY REFERENCES students ON DELETE CASCADE,
    begun_at INTEGER NOT NULL,
    count INTEGER NOT NULL
) STRICT;

-- Each part of a student's work is the text of a hand-in, with that format's own version.
CREATE TABLE parts (
    student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    path TEXT NOT NULL,
    revision INTEGER NOT NULL,
    -- Its files and the steps of its progress. None if it has been deleted.
    entries INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    hand_in TEXT NOT NULL,
    PRIMARY KEY (student, path)
) STRICT;

CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    path TEXT NOT NULL,
    -- The first and the last save that this version stands for.
    begun_at INTEGER NOT NULL,
    saved_at INTEGER NOT NULL,
    bytes INTEGER NOT NULL,
    text TEXT NOT NULL
) STRICT;

CREATE INDEX history_of_script ON history (student, path);

CREATE TABLE feedback (
    student INTEGER PRIMARY KEY REFERENCES students ON DELETE CASCADE,
    -- The class's feedback_revision at the last change, and at the last that the student sees.
    revision INTEGER NOT NULL,
    shown_revision INTEGER NOT NULL,
    -- The teacher's copy, in the format of a return file.
    text TEXT NOT NULL
) STRICT;

-- The gallery. The teacher's exhibits have no student.
CREATE TABLE exhibits (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    student INTEGER REFERENCES students ON DELETE CASCADE,
    path TEXT NOT NULL,
    is_named INTEGER NOT NULL,
    is_bot INTEGER NOT NULL,
    -- A mode.json for its card, and its files. Each is JSON with a version of its own.
    card TEXT NOT NULL,
    creation TEXT NOT NULL
) STRICT;

CREATE TRIGGER exhibit_added AFTER INSERT ON exhibits BEGIN
    UPDATE classes SET gallery_revision = gallery_revision + 1 WHERE id = new.class;
END;

CREATE TRIGGER exhibit_removed AFTER DELETE ON exhibits BEGIN
    UPDATE classes SET gallery_revision = gallery_revision + 1 WHERE id = old.class;
END;

CREATE TRIGGER maker_renamed AFTER UPDATE OF name ON students BEGIN
    UPDATE classes SET gallery_revision = gallery_revision + 1 WHERE id = new.class;
END;
