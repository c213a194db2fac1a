"""Price history, as functions of plain values. Nothing here reads a file, the database or the clock.

docs/history.md explains the model. The modules, in the order in which a run uses them:

- `captures` decides which saved pages are new, and `batches` groups them into visits.
- `fold` takes one batch of visits into the state and returns its events. For that it calls
  `linking` (which offer is this?), `redirects` (is this still the page that was asked for?),
  `coverage` (what has left or arrived?) and `offers`, which asks `prices` and `stock` what to believe.
- `events` gives each event an id that lasts.

`readings` declares what goes in, and `state` what is remembered. The other modules are their helpers.
"""
