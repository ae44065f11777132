"""The full-screen editor of `enter`. Only `app` knows Textual."""
