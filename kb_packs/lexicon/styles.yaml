# The web's conventions for class names, where a page's style sheets or scripts were not saved with it.

# Words of the classes that scripts add as a page loads or is used. What one of them would show counts as shown.
states: [js, loaded, ready, init, initialized, initialised, active, open, opened, show, shown, visible, hover, hydrated,
         animated, animate, done, complete, expanded]

# Whole classes that put an element on a line of its own.
blocks: [block, d-block]
