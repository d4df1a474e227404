% Lambda expressions.
