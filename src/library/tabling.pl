% Tabling.
