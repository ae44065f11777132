"""The games folder. It knows files, and no front end."""
