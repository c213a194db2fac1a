"""One front end, which serves as the report, as `fiex explain --html` and as `fiex app`."""

# For a database with more, the app's data is saved beside it. `published` says why.
MANY_OFFERS = 25_000
