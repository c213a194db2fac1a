"""What repeats: regular regions within a page, and the template across pages."""
