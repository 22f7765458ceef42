"""Small things that all three apps use: the clock, refusals, rate limits, trace ids and wording."""
