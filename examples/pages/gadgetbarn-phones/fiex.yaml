# "$" alone does not say which dollar.
store: Gadget Barn
currency: USD
