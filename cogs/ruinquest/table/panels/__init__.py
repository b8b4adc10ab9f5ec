"""What the buttons lead to. Each verb has a function that takes the fight and the press."""
