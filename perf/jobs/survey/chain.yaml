# Twenty reformats in a row, each of which changes one field.
parameters:
  DATA:
  OUT:

components:
  payments: {type: input-file, path: "${DATA}/payments.dat", format: payments.dml}
  step1: {type: reformat, in: payments, transform: 'out :: reformat(in) = begin out.amount :: in.amount + 1.25; out.* :: in.*; end;'}
  step2: {type: reformat, in: step1, transform: 'out :: reformat(in) = begin out.merchant :: in.merchant + in.batch % 7; out.* :: in.*; end;'}
  step3: {type: reformat, in: step2, transform: 'out :: reformat(in) = begin out.booked :: in.booked + 1; out.* :: in.*; end;'}
  step4: {type: reformat, in: step3, transform: 'out :: reformat(in) = begin out.amount :: if (in.merchant % 2 == 0) in.amount * 2 else in.amount; out.* :: in.*; end;'}
  step5: {type: reformat, in: step4, transform: 'out :: reformat(in) = begin out.tags :: string_concat("x", in.tags); out.* :: in.*; end;'}
  step6: {type: reformat, in: step5, transform: 'out :: reformat(in) = begin out.amount :: in.amount + 1.25; out.* :: in.*; end;'}
  step7: {type: reformat, in: step6, transform: 'out :: reformat(in) = begin out.merchant :: in.merchant + in.batch % 7; out.* :: in.*; end;'}
  step8: {type: reformat, in: step7, transform: 'out :: reformat(in) = begin out.booked :: in.booked + 1; out.* :: in.*; end;'}
  step9: {type: reformat, in: step8, transform: 'out :: reformat(in) = begin out.amount :: if (in.merchant % 2 == 0) in.amount * 2 else in.amount; out.* :: in.*; end;'}
  step10: {type: reformat, in: step9, transform: 'out :: reformat(in) = begin out.tags :: string_concat("x", in.tags); out.* :: in.*; end;'}
  step11: {type: reformat, in: step10, transform: 'out :: reformat(in) = begin out.amount :: in.amount + 1.25; out.* :: in.*; end;'}
  step12: {type: reformat, in: step11, transform: 'out :: reformat(in) = begin out.merchant :: in.merchant + in.batch % 7; out.* :: in.*; end;'}
  step13: {type: reformat, in: step12, transform: 'out :: reformat(in) = begin out.booked :: in.booked + 1; out.* :: in.*; end;'}
  step14: {type: reformat, in: step13, transform: 'out :: reformat(in) = begin out.amount :: if (in.merchant % 2 == 0) in.amount * 2 else in.amount; out.* :: in.*; end;'}
  step15: {type: reformat, in: step14, transform: 'out :: reformat(in) = begin out.tags :: string_concat("x", in.tags); out.* :: in.*; end;'}
  step16: {type: reformat, in: step15, transform: 'out :: reformat(in) = begin out.amount :: in.amount + 1.25; out.* :: in.*; end;'}
  step17: {type: reformat, in: step16, transform: 'out :: reformat(in) = begin out.merchant :: in.merchant + in.batch % 7; out.* :: in.*; end;'}
  step18: {type: reformat, in: step17, transform: 'out :: reformat(in) = begin out.booked :: in.booked + 1; out.* :: in.*; end;'}
  step19: {type: reformat, in: step18, transform: 'out :: reformat(in) = begin out.amount :: if (in.merchant % 2 == 0) in.amount * 2 else in.amount; out.* :: in.*; end;'}
  step20: {type: reformat, in: step19, transform: 'out :: reformat(in) = begin out.tags :: string_concat("x", in.tags); out.* :: in.*; end;'}
  result: {type: output-file, in: step20, path: "${OUT}"}
