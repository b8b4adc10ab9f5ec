"""What sums a delve up: each post's headline, the tale at the end, and the score."""
