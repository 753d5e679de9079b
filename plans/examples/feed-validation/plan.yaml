# Validates one feed of header, detail and trailer records. See README.md.
parameters:
  FEED:
  BUSINESS_DATE:
  POSTINGS:                       # a multifile, of any depth
  SEQUENCE: last-sequence.dat     # the number of the last batch that was accepted
  REJECTS: rejects.dat
  REASONS: reasons.txt
  AUDIT: audit.dat
  REJECT_LIMIT: 10
  REJECT_RAMP: 0.01

components:
  feed: {type: input-file, path: "${FEED}", format: feed.dml}

  # The controls. If one fails, only the rejects and their reasons are published.
  batches:
    type: rollup
    in: feed
    transform: batches.xfr
    format: &sequence record decimal("\n") sequence; end
  accepted: {type: input-file, path: "${SEQUENCE}", format: *sequence}
  in-sequence:
    type: join
    in: [accepted, batches]
    key: {}
    join-type: full-outer
    sorted-input: true
    transform: |
      out :: join(accepted, batch) = begin
        if (is_null(accepted)) force_error("the file of the last sequence number is empty");
        if (is_null(batch)) force_error("the feed is empty");
        if (batch.sequence != accepted.sequence + next_in_sequence())
          force_error("the batch is out of sequence; it was sent before, or one is missing");
        out.sequence :: batch.sequence;
      end;
  latest: {type: dedup-sorted, in: in-sequence, key: {}, keep: last}
  remembered: {type: output-file, in: latest, path: "${SEQUENCE}"}

  # The details.
  details: {type: reformat, in: feed, select: kind == "D", format: posting.dml}
  valid:
    type: validate-records
    in: details
    reject-threshold: {limit: "${REJECT_LIMIT}", ramp: "${REJECT_RAMP}"}
  dealt: {type: partition-by-key, in: valid, key: account}
  postings: {type: output-file, in: dealt, path: "${POSTINGS}"}
  rejects: {type: output-file, in: valid.reject, path: "${REJECTS}"}
  reasons: {type: output-file, in: valid.error, path: "${REASONS}"}

  # The audit. A checksum gives its one record even for an empty flow.
  read: {type: compute-checksum, in: details, ignore-order: true}
  written: {type: compute-checksum, in: dealt, ignore-order: true}
  rejected: {type: compute-checksum, in: valid.reject, ignore-order: true}
  balanced:
    type: fuse
    in: [read, written, rejected]
    format: record decimal("|") read; decimal("|") written; decimal("\n") rejected; end
    transform: |
      out :: fuse(read, written, rejected) = begin
        if (read.records != written.records + rejected.records) force_error("records were lost");
        out.read :: read.records;
        out.written :: written.records;
        out.rejected :: rejected.records;
      end;
  audit: {type: output-file, in: balanced, path: "${AUDIT}"}
