"""What repeats: regular regions within a page, and the template across pages."""

THRESHOLD = 0.25  # the highest coefficient of a regular region
