% Coroutines.
