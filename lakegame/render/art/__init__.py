"""Half-block pixel art for Play and Watch."""
