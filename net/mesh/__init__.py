"""Equal peers on one LAN, with no server. docs/astro.md describes the protocol."""
