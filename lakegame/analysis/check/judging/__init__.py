"""What one recorded run shows: its rule, its choices and its bugs. `judge.py` leads."""
