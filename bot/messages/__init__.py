"""Cards as Discord wants them."""
