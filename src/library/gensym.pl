% Fresh atoms.
