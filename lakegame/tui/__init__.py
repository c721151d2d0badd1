"""The Textual front: it shows pictures and passes on keys."""
