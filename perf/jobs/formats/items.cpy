       01  ITEM.
           05  ORDER-ID     PIC S9(11) COMP-3.
           05  PART-ID      PIC S9(9) COMP.
           05  SUPPLIER-ID  PIC S9(9) COMP.
           05  LINE-NO      PIC 99.
           05  QUANTITY     PIC S9(3) COMP-3.
           05  PRICE        PIC S9(9)V99 COMP-3.
           05  DISCOUNT     PIC S9V99 COMP-3.
           05  TAX          PIC S9V99.
           05  RETURNED     PIC X.
           05  STATUS       PIC X.
           05  SHIPPED      PIC X(10).
           05  PROMISED     PIC X(10).
           05  RECEIVED     PIC X(10).
           05  HANDLING     PIC X(25).
           05  CARRIER      PIC X(10).
           05  NOTE         PIC X(44).
