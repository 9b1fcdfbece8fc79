PRAGMA application_id = 1297376362;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE comparisons (
    segment INTEGER NOT NULL, system TEXT NOT NULL, baseline TEXT NOT NULL, text_hash TEXT NOT NULL,
    question TEXT NOT NULL, sign INTEGER NOT NULL,
    PRIMARY KEY (system, baseline, segment, text_hash, question));
INSERT INTO "comparisons" VALUES(6,'newcomer','incumbent','h4cafa71d4e5efa1','d368040639e53ee16a3918b9',-1);
INSERT INTO "comparisons" VALUES(17,'newcomer','incumbent','h843b45bb9a8ef90','1212e4156045fdbd3ab739d1',-1);
INSERT INTO "comparisons" VALUES(20,'newcomer','incumbent','h754f449747a2004','4effe705c13e1a031af17caf',0);
INSERT INTO "comparisons" VALUES(14,'newcomer','incumbent','h06fddc3ca98ab37','4effe705c13e1a031af17caf',-1);
INSERT INTO "comparisons" VALUES(2,'newcomer','incumbent','h90033fd8e4cfe33','4f89dc026b33d11256c8f60d',-1);
INSERT INTO "comparisons" VALUES(4,'newcomer','incumbent','hafe5fe18475dcf8','8dee7602ecd934aaaf20a243',0);
INSERT INTO "comparisons" VALUES(1,'newcomer','incumbent','h6915e2f490d1442','8dee7602ecd934aaaf20a243',-1);
INSERT INTO "comparisons" VALUES(7,'newcomer','incumbent','hc55e3037577ad1a','e8eec2688340a8dd4ad79660',-1);
CREATE TABLE links (owner TEXT PRIMARY KEY, token TEXT NOT NULL UNIQUE);
CREATE TABLE questions (
    id TEXT PRIMARY KEY, segment INTEGER NOT NULL, source TEXT NOT NULL,
    first TEXT NOT NULL, second TEXT NOT NULL, kind TEXT NOT NULL);
INSERT INTO "questions" VALUES('4effe705c13e1a031af17caf',14,'원문 14','Sentence 14 reads as a fair one in this little test of ours.','Sentence 14 reads as a good one in this little test of ours.','comparison');
INSERT INTO "questions" VALUES('e8eec2688340a8dd4ad79660',7,'원문 7','Sentence 7 reads as a fair one in this little test of ours.','Sentence 7 reads as a poor one in this little test of ours.','comparison');
INSERT INTO "questions" VALUES('8dee7602ecd934aaaf20a243',1,'원문 1','Sentence 1 reads as a fair one in this little test of ours.','Sentence 1 reads as a good one in this little test of ours.','comparison');
INSERT INTO "questions" VALUES('4f89dc026b33d11256c8f60d',2,'원문 2','Sentence 2 reads as a fair one in this little test of ours.','Sentence 2 reads as a good one in this little test of ours.','comparison');
INSERT INTO "questions" VALUES('d8445ad98bb2fbc84cb10f67',14,'원문 14','Sentence 14 reads as a fair one in this little test of ours.','Sentence 14 reads as a good one in this little test of ours.','repeated');
INSERT INTO "questions" VALUES('d368040639e53ee16a3918b9',6,'원문 6','Sentence 6 reads as a fair one in this little test of ours.','Sentence 6 reads as a good one in this little test of ours.','comparison');
INSERT INTO "questions" VALUES('d5c994a8e3b8807dc3392319',7,'원문 7','Sentence 7 reads as a fair one in this little test of ours.','little test of ours Sentence 7 reads as.','damaged');
INSERT INTO "questions" VALUES('1212e4156045fdbd3ab739d1',17,'원문 17','Sentence 17 reads as a fair one in this little test of ours.','Sentence 17 reads as a good one in this little test of ours.','comparison');
INSERT INTO "questions" VALUES('3766ca6961fafeb965fbf891',1,'원문 1','Sentence 1 reads as a good one in this little test of ours.','little test of ours Sentence 1 reads as.','damaged');
INSERT INTO "questions" VALUES('b3436c3a617edc711cdc8775',6,'원문 6','Sentence 6 reads as a fair one in this little test of ours.','Sentence 6 reads as a good one in this little test of ours.','repeated');
CREATE TABLE sheet_items (
    id TEXT PRIMARY KEY, judge TEXT NOT NULL, question TEXT NOT NULL REFERENCES questions,
    swapped INTEGER NOT NULL);
INSERT INTO "sheet_items" VALUES('i42ce09375c52c27','judge-1','4effe705c13e1a031af17caf',0);
INSERT INTO "sheet_items" VALUES('iff143fc0df18f89','judge-1','e8eec2688340a8dd4ad79660',0);
INSERT INTO "sheet_items" VALUES('ib253e62ef14b591','judge-1','8dee7602ecd934aaaf20a243',1);
INSERT INTO "sheet_items" VALUES('i8f2267b850ad388','judge-1','4f89dc026b33d11256c8f60d',1);
INSERT INTO "sheet_items" VALUES('i67d8a2bd4d01d2f','judge-1','d8445ad98bb2fbc84cb10f67',1);
INSERT INTO "sheet_items" VALUES('ibdcfb4318bce8e5','judge-1','d368040639e53ee16a3918b9',1);
INSERT INTO "sheet_items" VALUES('i30a9f3956afdaa7','judge-1','d5c994a8e3b8807dc3392319',1);
INSERT INTO "sheet_items" VALUES('i3e317309b1608eb','judge-1','1212e4156045fdbd3ab739d1',1);
INSERT INTO "sheet_items" VALUES('i1b942e20aa9c7e0','judge-2','d368040639e53ee16a3918b9',0);
INSERT INTO "sheet_items" VALUES('i53edf5693075482','judge-2','3766ca6961fafeb965fbf891',0);
INSERT INTO "sheet_items" VALUES('i8eeca1d5597425f','judge-2','4effe705c13e1a031af17caf',0);
INSERT INTO "sheet_items" VALUES('iab1d0f353914ffa','judge-2','e8eec2688340a8dd4ad79660',0);
INSERT INTO "sheet_items" VALUES('ib68a378ae5ba25d','judge-2','8dee7602ecd934aaaf20a243',1);
INSERT INTO "sheet_items" VALUES('ic3abd1657c55507','judge-2','4f89dc026b33d11256c8f60d',1);
INSERT INTO "sheet_items" VALUES('i3dcfcbaa5cdf3bf','judge-2','d8445ad98bb2fbc84cb10f67',1);
INSERT INTO "sheet_items" VALUES('ic2ecb3b4a5546e4','judge-2','1212e4156045fdbd3ab739d1',0);
INSERT INTO "sheet_items" VALUES('ifc1a26d935623a8','judge-3','4f89dc026b33d11256c8f60d',1);
INSERT INTO "sheet_items" VALUES('ib2f3b892ea838a7','judge-3','e8eec2688340a8dd4ad79660',0);
INSERT INTO "sheet_items" VALUES('i6d49547f6800300','judge-3','3766ca6961fafeb965fbf891',1);
INSERT INTO "sheet_items" VALUES('i814207e1510e643','judge-3','d368040639e53ee16a3918b9',0);
INSERT INTO "sheet_items" VALUES('i0e6b9796a6487d4','judge-3','4effe705c13e1a031af17caf',1);
INSERT INTO "sheet_items" VALUES('id38d401486d7455','judge-3','8dee7602ecd934aaaf20a243',1);
INSERT INTO "sheet_items" VALUES('iedc72ec201d67e9','judge-3','1212e4156045fdbd3ab739d1',1);
INSERT INTO "sheet_items" VALUES('i96e5cdb999230e6','judge-3','b3436c3a617edc711cdc8775',1);
CREATE TABLE votes (
    judge TEXT NOT NULL, judge_kind TEXT NOT NULL CHECK (judge_kind IN ('human', 'model')),
    question TEXT NOT NULL REFERENCES questions, preference INTEGER NOT NULL CHECK (preference IN (-1, 0, 1)),
    cast_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (judge, question));
INSERT INTO "votes" VALUES('judge-1','human','4effe705c13e1a031af17caf',-1,'2026-12-25 21:53:10');
INSERT INTO "votes" VALUES('judge-1','human','e8eec2688340a8dd4ad79660',1,'2026-12-25 21:53:10');
INSERT INTO "votes" VALUES('judge-1','human','8dee7602ecd934aaaf20a243',-1,'2026-12-25 21:53:10');
INSERT INTO "votes" VALUES('judge-1','human','4f89dc026b33d11256c8f60d',-1,'2026-12-25 21:53:10');
INSERT INTO "votes" VALUES('Anna Meier','human','d368040639e53ee16a3918b9',-1,'2026-12-25 21:53:10');
INSERT INTO "votes" VALUES('Anna Meier','human','3766ca6961fafeb965fbf891',1,'2026-12-25 21:53:10');
INSERT INTO "votes" VALUES('Anna Meier','human','4effe705c13e1a031af17caf',-1,'2026-12-25 21:53:10');
INSERT INTO "votes" VALUES('Anna Meier','human','e8eec2688340a8dd4ad79660',1,'2026-12-25 21:53:10');
INSERT INTO "votes" VALUES('Anna Meier','human','8dee7602ecd934aaaf20a243',-1,'2026-12-25 21:53:10');
INSERT INTO "votes" VALUES('Anna Meier','human','4f89dc026b33d11256c8f60d',-1,'2026-12-25 21:53:10');
INSERT INTO "votes" VALUES('Anna Meier','human','d8445ad98bb2fbc84cb10f67',-1,'2026-12-25 21:53:10');
INSERT INTO "votes" VALUES('Anna Meier','human','1212e4156045fdbd3ab739d1',-1,'2026-12-25 21:53:10');
COMMIT;
