"""The running bot: its client, what cogs call, rate limits, timers and recovery."""
