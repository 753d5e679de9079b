000100* An account extract: customers, their accounts, and a trailer.
000200 01  EXTRACT-RECORD.
000300     05  SEGMENT-ID             PIC X.
000400         88  IS-CUSTOMER        VALUE 'C'.
000500         88  IS-ACCOUNT         VALUE 'A'.
000600         88  IS-TRAILER         VALUE 'T'.
000700     05  CUSTOMER-ID            PIC X(6).
000800     05  CUSTOMER.
000900         10  FULL-NAME          PIC X(20).
001000         10  BORN               PIC X(8).
001100     05  ACCOUNT REDEFINES CUSTOMER.
001200         10  ACCOUNT-NO         PIC 9(9) COMP.
001300         10  CREDIT-LIMIT       PIC S9(7)V99.
001600     05  POSTING-COUNT          PIC 99 COMP-3.
001700     05  POSTING OCCURS 0 TO 12 DEPENDING ON POSTING-COUNT.
001800         10  BOOKED             PIC 9(8) COMP-3.
001900         10  AMOUNT             PIC S9(9)V99 COMP-3.
