% Aggregation.
