% Applying goals to lists.
