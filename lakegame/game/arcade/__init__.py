"""The games beyond free play: levels, the race, review, blind play and the editor."""
