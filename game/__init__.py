"""The application: command line, server, client and screens."""

VERSION = "0.1.0"
