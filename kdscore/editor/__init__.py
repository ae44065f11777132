"""The full-screen editor of `enter`. Only `app` imports Textual."""
