"""Raid's rules. They take every number and every piece of content from a run's `RuleSet`."""
