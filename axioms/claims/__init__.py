"""What a proof script declares, and how scripts are loaded and run."""
