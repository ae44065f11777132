"""The search for the best kingdom that some dominoes allow."""
