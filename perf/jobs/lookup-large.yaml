# Finds each call's account in a table of ten million subscribers, in no order.
parameters:
  DATA:
  OUT:

components:
  subscribers:
    type: lookup-file
    path: ${DATA}/subscribers.dat
    format: subscribers.dml
    key: subscriber
  calls:
    type: input-file
    path: ${DATA}/calls.dat
    format: calls.dml
  billed:
    type: reformat
    in: calls
    format: record decimal("|") call_id, minutes, account; string("\n") region; end
    transform: |
      out :: reformat(in) = begin
        out.* :: in.*;
        out.account :: lookup("subscribers", in.subscriber).account;
        out.region :: lookup("subscribers", in.subscriber).region;
      end;
  result:
    type: output-file
    in: billed
    path: ${OUT}
