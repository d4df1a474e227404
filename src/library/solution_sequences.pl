% Solution sequences.
