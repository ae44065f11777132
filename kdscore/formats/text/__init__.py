"""Which line of a text file or a spreadsheet is a row, a name or a setting."""
