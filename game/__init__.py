"""The application: command line, server, client and screens."""
