% Ordered sets.
