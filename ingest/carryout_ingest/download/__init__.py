"""Downloads from the publishers. No other package uses the internet."""
