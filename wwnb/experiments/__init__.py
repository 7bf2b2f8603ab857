"""Many games, played without a person: of one position, or of variants on the same seeds."""
