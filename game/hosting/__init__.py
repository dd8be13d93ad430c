"""What a server offers beside play: scores, recordings, discovery, metrics and the directory."""
