create table if not exists customers (
  id integer not null,
  name varchar(40) not null,
  city varchar(40),
  updated_at timestamp not null
);

create table if not exists customer_dim (
  customer_key bigint primary key,
  id integer not null,
  name varchar(40) not null,
  city varchar(40),
  valid_from date not null,
  valid_to date,
  unique (id, valid_from)
);
