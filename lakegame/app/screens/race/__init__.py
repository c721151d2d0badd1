"""Race: you against a player, with the same luck."""
