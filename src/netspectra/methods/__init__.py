"""Load and run a built-in or user-defined method, and estimate its resources."""
