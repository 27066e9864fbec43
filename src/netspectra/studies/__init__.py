"""One package per study, with its rows, methods, tables and figures."""
