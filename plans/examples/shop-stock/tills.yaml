components:
  sales:
    type: subscribe
    landing-zone: tills/*.dat
    format: sale.dml
  sums:
    type: continuous-rollup
    in: sales
    key: article
    transform: "out :: rollup(in) = begin out.quantity :: sum(in.quantity); out.* :: in.*; end;"
  queued:
    type: publish
    in: sums
    queue: sold
