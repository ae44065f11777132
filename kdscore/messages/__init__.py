"""The sentences about problems and results, each written whole from its facts."""
