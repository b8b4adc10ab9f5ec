"""Forces: what a model costs, how a force is written, and some that are ready to play."""
