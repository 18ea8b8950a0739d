-- A dump of version 1 of a server's classes.sqlite.
PRAGMA foreign_keys = OFF;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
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
INSERT INTO "classes" VALUES(1,'7b','7b',1,1,1,'{
  "version": 2,
  "lesson": "cell-defense",
  "route": null,
  "hide_games": false,
  "hide_solutions": true,
  "assistant": {
    "url": "",
    "model": "",
    "level": "explain",
    "steps": {}
  }
}
');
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
INSERT INTO "exhibits" VALUES(1,1,1,'bots/idle.rhai',1,1,'{
  "version": 1,
  "title": "Idle",
  "description": "",
  "order": 4,
  "sandbox": false,
  "solutions": false,
  "board": {
    "width": 60,
    "height": 30,
    "edge": "box"
  },
  "rule": "rule.rhai",
  "background": "#0b1020ff",
  "grid_lines": true,
  "states": {
    "a": {
      "colour": "#38e0f0ff",
      "shape": "rounded",
      "motion": "still",
      "letter": "A",
      "label": "Blue"
    },
    "b": {
      "colour": "#ff9f43ff",
      "shape": "diamond",
      "motion": "still",
      "letter": "B",
      "label": "Orange"
    }
  },
  "marks": {},
  "cover": [
    ".................",
    ".AA...A.......BB.",
    ".AA....A..B...BB.",
    ".....AAA..B.B....",
    "..........BB.....",
    "...A.............",
    "...A.......BBB...",
    "...A..AA.........",
    "......AA........."
  ],
  "seats": [
    "Blue",
    "Orange"
  ],
  "variants": [
    "In turns",
    "In real time"
  ]
}
','{
  "version": 1,
  "path": "bots/idle.rhai",
  "title": "Idle",
  "files": {
    "bots/idle.rhai": "fn choose(game, facts) { [] }"
  }
}
');
CREATE TABLE feedback (
    student INTEGER PRIMARY KEY REFERENCES students ON DELETE CASCADE,
    -- The class's feedback_revision at the last change, and at the last that the student sees.
    revision INTEGER NOT NULL,
    shown_revision INTEGER NOT NULL,
    -- The teacher's copy, in the format of a return file.
    text TEXT NOT NULL
) STRICT;
INSERT INTO "feedback" VALUES(1,1,1,'{
  "version": 1,
  "name": "",
  "feedback": {
    "comment/1798765200000-000000-5f0c2a917be4d803": {
      "5f0c2a917be4d803": {
        "time": 1798765212000,
        "value": {
          "comment": {
            "file": "cell-defense/00_warm_up.rhai",
            "text": "Look again."
          }
        }
      }
    }
  }
}
');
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
INSERT INTO "history" VALUES(1,1,'cell-defense/00_warm_up.rhai',1798767552024,1798767552024,30,'// the first, and much longer
');
INSERT INTO "history" VALUES(2,1,'cell-defense/00_warm_up.rhai',1798767552610,1798767552610,10,'// second
');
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
INSERT INTO "parts" VALUES(1,'cell-defense/00_warm_up.rhai',2,1,344,'{
  "version": 2,
  "name": "",
  "progress": {},
  "files": {
    "cell-defense/00_warm_up.rhai": "// second\n"
  },
  "ancestry": {
    "cell-defense/00_warm_up.rhai": {
      "heads": {
        "aa3810752e81de68": "30346f72c63de917"
      },
      "past": [
        "e1cc23eea918a13d"
      ],
      "in_use": "30346f72c63de917"
    }
  }
}
');
INSERT INTO "parts" VALUES(1,'cell-defense/progress.json',3,2,527,'{
  "version": 2,
  "name": "",
  "progress": {
    "cell-defense": {
      "current": null,
      "saw_solutions": false,
      "steps": {
        "00-warm-up": {
          "passes": false,
          "passed_once": false,
          "borrowed": false,
          "borrowed_once": false,
          "off_route": false,
          "hints": 1,
          "prediction": "",
          "reflection": "",
          "saw_reference": false,
          "caught": false,
          "gave_up": false
        }
      }
    }
  },
  "files": {}
}
');
INSERT INTO "parts" VALUES(1,'patterns/dot.rle',3,1,100,'{
  "version": 2,
  "name": "",
  "progress": {},
  "files": {
    "patterns/dot.rle": "o!\n"
  }
}
');
CREATE TABLE questions (
    student INTEGER PRIMARY KEY REFERENCES students ON DELETE CASCADE,
    begun_at INTEGER NOT NULL,
    count INTEGER NOT NULL
) STRICT;
INSERT INTO "questions" VALUES(1,1798765212000,1);
CREATE TABLE secrets (
    hash BLOB PRIMARY KEY,
    class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE,
    student INTEGER REFERENCES students ON DELETE CASCADE
) STRICT;
INSERT INTO "secrets" VALUES(X'685403DD3D3F4E9FD963E1B9A5F007068BC2BBA930FC2B5F5E42B30F38D12A94',1,NULL);
INSERT INTO "secrets" VALUES(X'2F4E25347F7E77234B5F6F394C6E29FEB68497A1C1DA7B9589AA68CB08452D29',1,1);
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
INSERT INTO "students" VALUES(1,1,'Student 1','student 1',3,1798767552656,'{"lesson":"cell-defense","step":"00-warm-up","checks_passed":0,"checks":3,"steps_passed":0,"steps":0,"obstacle":{"Check":"counts"},"mode":null}');
CREATE INDEX history_of_script ON history (student, path);
CREATE TRIGGER exhibit_added AFTER INSERT ON exhibits BEGIN
    UPDATE classes SET gallery_revision = gallery_revision + 1 WHERE id = new.class;
END;
CREATE TRIGGER exhibit_removed AFTER DELETE ON exhibits BEGIN
    UPDATE classes SET gallery_revision = gallery_revision + 1 WHERE id = old.class;
END;
CREATE TRIGGER maker_renamed AFTER UPDATE OF name ON students BEGIN
    UPDATE classes SET gallery_revision = gallery_revision + 1 WHERE id = new.class;
END;
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('students',1);
INSERT INTO "sqlite_sequence" VALUES('exhibits',1);
COMMIT;
