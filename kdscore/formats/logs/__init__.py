"""Reads logs, which are files of many games. A log's layout is recognised by its structure."""
