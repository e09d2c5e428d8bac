"""What users write and Pegpond stores: parameters, presets, shows, settings and scores."""
