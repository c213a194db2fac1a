"""The SQL of price history. fiex_pipeline.history decides; these modules load for it and store after it."""
