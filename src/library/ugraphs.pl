% Graphs.
