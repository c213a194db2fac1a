"""One front end, which serves as the report, as `fiex explain --html` and as `fiex app`."""
