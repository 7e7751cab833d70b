"""The check sheet on a monitor's or a dealer's phone. docs/offline.md says how it keeps its cards."""
