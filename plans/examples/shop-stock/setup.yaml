components:
  stock:
    type: run-sql
    db: shop.dbc
    sql: |
      create table stock (article varchar(20) primary key, quantity integer not null);
      insert into stock values ('apple', 100), ('bread', 40), ('milk', 12)
