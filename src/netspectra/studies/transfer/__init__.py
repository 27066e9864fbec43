"""Every method on every task, on graphs that pretraining never saw."""
