"""Seeded benchmarks, run by hand from the project's root. See docs/development/benchmarks.md."""
