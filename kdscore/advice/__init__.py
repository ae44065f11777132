"""Searches built on the referee: likely slips, the best move, the best kingdom."""
