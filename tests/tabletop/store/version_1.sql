-- A journal of version 1. Never edit this: people have files like it.
PRAGMA application_id = 1315008111;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE cards (
    id TEXT PRIMARY KEY,
    deck TEXT NOT NULL,
    position INTEGER NOT NULL,
    kind TEXT NOT NULL,
    title TEXT,
    action TEXT
);
INSERT INTO "cards" VALUES('c1','class',1,'character','A forged will',NULL);
CREATE TABLE commands (
    game INTEGER NOT NULL,
    number INTEGER NOT NULL,
    line TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
INSERT INTO "commands" VALUES(1,1,'{"do":"finish","seat":2,"at":1000}');
INSERT INTO "commands" VALUES(1,2,'{"do":"finish","seat":3,"at":2000}');
INSERT INTO "commands" VALUES(1,3,'{"do":"finish","seat":1,"at":3000}');
INSERT INTO "commands" VALUES(1,4,'{"do":"begin","seat":2,"at":4000}');
INSERT INTO "commands" VALUES(1,5,'{"do":"play","seat":2,"card":{"id":"c2","kind":"character","title":"A forged will"},"at":5000}');
INSERT INTO "commands" VALUES(1,6,'{"do":"end","seat":2,"anyway":true,"at":6000}');
INSERT INTO "commands" VALUES(1,7,'{"do":"begin","seat":3,"at":7000}');
INSERT INTO "commands" VALUES(1,8,'{"do":"play","seat":3,"card":{"id":"c3","kind":"character","title":"A forged will"},"at":8000}');
INSERT INTO "commands" VALUES(1,9,'{"do":"end","seat":3,"anyway":true,"at":9000}');
INSERT INTO "commands" VALUES(1,10,'{"do":"begin","seat":1,"at":10000}');
INSERT INTO "commands" VALUES(1,11,'{"do":"play","seat":1,"card":{"id":"c1","kind":"character","title":"A forged will"},"at":11000}');
INSERT INTO "commands" VALUES(1,12,'{"do":"end","seat":1,"anyway":true,"at":12000}');
INSERT INTO "commands" VALUES(1,13,'{"do":"title","seat":1,"text":"The long way down","at":13000}');
INSERT INTO "commands" VALUES(1,14,'{"do":"ready","seat":2,"at":14000}');
INSERT INTO "commands" VALUES(1,15,'{"do":"ready","seat":3,"at":15000}');
INSERT INTO "commands" VALUES(1,16,'{"do":"ready","seat":1,"at":16000}');
INSERT INTO "commands" VALUES(1,17,'{"do":"received","seat":1,"first":2,"at":17000}');
INSERT INTO "commands" VALUES(1,18,'{"do":"received","seat":2,"first":1,"at":18000}');
INSERT INTO "commands" VALUES(2,1,'{"do":"finish","seat":2,"at":1000}');
INSERT INTO "commands" VALUES(2,2,'{"do":"finish","seat":3,"at":2000}');
INSERT INTO "commands" VALUES(2,3,'{"do":"finish","seat":1,"at":3000}');
INSERT INTO "commands" VALUES(2,4,'{"do":"begin","seat":2,"at":4000}');
INSERT INTO "commands" VALUES(2,5,'{"do":"play","seat":2,"card":{"id":"c2","kind":"character","title":"A forged will"},"at":5000}');
CREATE TABLE games (
    seq INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    evening TEXT NOT NULL,
    rules INTEGER NOT NULL,
    phase TEXT NOT NULL,
    aside INTEGER NOT NULL DEFAULT 0,
    setup TEXT NOT NULL,
    view TEXT,
    origin TEXT  -- for a game that was imported without an id, a digest of its set-up
);
INSERT INTO "games" VALUES(1,'246cfad3-5966-4970-8d08-7f29a4c5e2aa','2026-12-25',1,'over',0,'{"format":1,"edition":"pitch","players":[{"seat":1,"name":"Zebulon"},{"seat":2,"name":"Bo"},{"seat":3,"name":"Philippa"}],"scan":"told","ballots":"cards","jury":0,"ride":60,"grace":10,"recap":10,"id":"246cfad3-5966-4970-8d08-7f29a4c5e2aa","evening":"2026-12-25","started":"2026-12-25T09:09:28+00:00"}','{"phase":"over","draws":0,"waiting_for":[],"order":[2,3,1],"deadline":null,"winner":1,"seats":{"1":{"name":"Zebulon","place":3,"hand":7,"overtime":false,"score":2,"cards":[{"kind":"character","title":"A forged will","id":"c1"}],"missing":["setting","problem","resolution"],"writing":false,"left":false,"plays":0,"thefts":0,"permits":0,"rode":2000,"size":4,"title":"The long way down","parts":{"place":0,"size":0,"first":2,"second":0,"judges":0,"firsts":2,"seconds":0,"verdicts":0}},"2":{"name":"Bo","place":1,"hand":5,"overtime":false,"score":1,"cards":[{"kind":"character","title":"A forged will","id":"c2"}],"missing":["setting","problem","resolution"],"writing":false,"left":false,"plays":0,"thefts":0,"permits":0,"rode":2000,"size":4,"title":null,"parts":{"place":0,"size":0,"first":1,"second":0,"judges":0,"firsts":1,"seconds":0,"verdicts":0}},"3":{"name":"Philippa","place":2,"hand":6,"overtime":false,"score":0,"cards":[{"kind":"character","title":"A forged will","id":"c3"}],"missing":["setting","problem","resolution"],"writing":false,"left":false,"plays":0,"thefts":0,"permits":0,"rode":2000,"size":4,"title":null,"parts":{"place":0,"size":0,"first":0,"second":0,"judges":0,"firsts":0,"seconds":0,"verdicts":0}}},"next_place":null,"final_turn":false,"since":null,"jury":0,"verdicts_due":0,"prizes":null,"ranking":[1,2,3]}',NULL);
INSERT INTO "games" VALUES(2,'351e8978-f866-4fc7-ad45-273ddab6f602','2026-12-25',1,'telling',0,'{"format":1,"edition":"pitch","players":[{"seat":1,"name":"Zebulon"},{"seat":2,"name":"Bo"},{"seat":3,"name":"Philippa"}],"scan":"told","ballots":"cards","jury":0,"ride":60,"grace":10,"recap":10,"id":"351e8978-f866-4fc7-ad45-273ddab6f602","evening":"2026-12-25","started":"2026-12-25T09:09:28+00:00"}',NULL,NULL);
CREATE TABLE on_table (game TEXT PRIMARY KEY, clock INTEGER NOT NULL) WITHOUT ROWID;
INSERT INTO "on_table" VALUES('351e8978-f866-4fc7-ad45-273ddab6f602',9000);
CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "settings" VALUES('evening','{"evening":"2026-12-25","wall":1798189768.8266249,"boot":"boot","uptime":2109.327312894}');
INSERT INTO "settings" VALUES('names','{"1":"Zebulon"}');
CREATE TABLE tags (uid TEXT PRIMARY KEY, card TEXT NOT NULL);
INSERT INTO "tags" VALUES('14008EC793','c1');
CREATE INDEX games_by_evening ON games (evening);
CREATE INDEX games_by_origin ON games (origin) WHERE origin IS NOT NULL;
CREATE INDEX cards_by_deck ON cards (deck, position);
CREATE INDEX tags_by_card ON tags (card);
COMMIT;
