% Lists.
