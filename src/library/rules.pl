% Primitives of the rule language.
