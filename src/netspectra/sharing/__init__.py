"""Let runs of several users and study directories use one cache at the same time."""
