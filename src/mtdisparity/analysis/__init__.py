"""Metrics against people: agreement, disparities and their explanations."""
