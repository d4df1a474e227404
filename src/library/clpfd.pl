% Integer constraints.
