"""One file a harness, each with a `LAYOUT`. A new file here is found by itself."""
