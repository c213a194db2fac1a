"""Price history: what was seen, and what follows from it.

The facts, which `recording` adds to:

- A *capture* is a page's content at one time. Its *slot* is what it shares with that page's other captures.
- A *reading* is what one *recipe* (the code, the packs and the settings) made of a capture.
- Its *basis* is the part of the recipe that chooses a price: the method, the selectors and the kind of price.
- An *observation* is an offer in a reading, with all the evidence of its identity.

`following` derives the rest from the facts alone. It groups the captures into *visits* (`visits`), and has a
`tracker` go through them in order of time. So the order of the runs does not matter, and a corrected fact
corrects all that came of it.
"""
