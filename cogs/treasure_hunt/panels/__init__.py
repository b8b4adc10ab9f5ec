"""The private panels, and the presses that come back from them."""
