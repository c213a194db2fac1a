"""What the `select:` of a fiex.yaml names. It overrules the other extractors, field by field."""
