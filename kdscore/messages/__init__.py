"""Every sentence about a problem or a result, whole, from its facts."""
