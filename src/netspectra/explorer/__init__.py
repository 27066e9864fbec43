"""The explorer: graphs, predictions and live runs in a browser."""
