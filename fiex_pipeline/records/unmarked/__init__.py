"""The text route: records in text that has no usable markup."""
