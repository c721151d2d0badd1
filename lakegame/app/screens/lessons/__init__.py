"""Lessons: pages of text, each beside a scene on another screen."""
