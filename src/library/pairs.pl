% Pairs.
