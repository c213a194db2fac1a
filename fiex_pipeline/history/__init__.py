"""Price history, as functions of plain values. Nothing here reads a file, the database or the clock.

docs/history.md explains the model. Read the code in this order:

1. `readings` declares what goes in, `state` what is remembered, and `doubts` the rule for waiting.
2. `fold` takes one batch of visits into the state and returns its events. Each of its steps is a module:
   - `adoption`: does a new watch have pages that were saved before?
   - `linking`: which offer is this? It asks `titles`, and a new offer gets its key from `keys`.
   - `soft_404s` and `carousels`: is this what was asked for?
   - `coverage`: what has left or arrived? It asks `absences`.
   - `offers`: what has changed? It asks `prices` and `stock` what to believe.

Before the fold, `captures` decides which saved pages are new, and `batches` groups them into visits. After
it, `events` gives each event an id that lasts.
"""
