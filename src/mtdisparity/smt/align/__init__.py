"""Word alignment: Model 1 and an HMM, trained in both directions by agreement."""
