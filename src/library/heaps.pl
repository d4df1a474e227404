% Heaps.
