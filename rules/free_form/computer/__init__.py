"""The computer player, whose ideas are also the orders and terms suggested to people."""
