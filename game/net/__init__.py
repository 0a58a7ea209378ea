"""Matches between machines: the messages, the server and the client."""
