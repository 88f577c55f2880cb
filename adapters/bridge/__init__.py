"""The bridge to EvalScope: the only code that imports it."""
