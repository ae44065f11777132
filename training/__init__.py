"""Makes the photo reader's weights. Not installed with the package."""
