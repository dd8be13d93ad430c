"""Equal peers on one LAN, with no server. docs/peers.md describes the protocol."""
