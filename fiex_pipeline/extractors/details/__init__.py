"""What a card or a product's page shows besides its title and prices: rating, seller, shipping and codes."""
