"""The user's catalogue against the stores: exchange rates, undercuts and the review of matches."""
