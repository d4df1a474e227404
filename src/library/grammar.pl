% Grammar rules.
