"""The HTML report: can this run be trusted, what changed, and where is each product cheapest?"""
