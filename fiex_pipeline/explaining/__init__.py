"""Why a page gave the offers, titles and prices that it did."""
