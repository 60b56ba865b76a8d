"""The demo's synthetic data, in the publishers' layouts, with planted effects and clusters."""
