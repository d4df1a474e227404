% Association lists.
