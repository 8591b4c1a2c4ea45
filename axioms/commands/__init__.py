"""One typed function per command. Each imports its solver only once it runs."""
