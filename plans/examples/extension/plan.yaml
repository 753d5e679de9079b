# Prints every second card number of those whose check digit is right. See docs/extending.md.
components:
  cards: {type: input-file, path: "${PLAN_DIR}/cards.dat", format: 'record string("\n") card; end'}
  valid: {type: filter-by-expression, in: cards, select: luhn(card)}
  some: {type: every-nth, in: valid, n: 2}
  shown: {type: output-file, in: some, path: "-"}
