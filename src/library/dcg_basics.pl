% Basic grammar rules.
