"""The games folder: its files, the household, the season and importing. It knows no front end."""
