"""The editor: paint a lake."""
