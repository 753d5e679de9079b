000100* The last record of an extract: what all before it add up to.
000200 01  TRAILER-RECORD.
000300     05  SEGMENT-ID             PIC X.
000400     05  RECORDS                PIC 9(9) COMP.
000500     05  TOTAL                  PIC S9(15)V99 COMP-3.
000600     05  FILLER                 PIC X(21).
000700     05  POSTING-COUNT          PIC 99 COMP-3.
