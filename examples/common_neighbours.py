"""An example of a method as a command. It uses only the standard library.

Usage: `python3 common_neighbours.py links INPUT_DIRECTORY OUTPUT_PATH`.
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path

_, verb, input_directory, output_path = sys.argv


def read_pairs(file_name):
    """Return the (source, target) pairs of a CSV file in `input_directory`."""
    with Path(input_directory, file_name).open(newline="", encoding="utf-8") as file:
        return [(row["source"], row["target"]) for row in csv.DictReader(file)]


neighbours = defaultdict(set)
for source, target in read_pairs("edges.csv"):
    neighbours[source].add(target)
    neighbours[target].add(source)

with Path(output_path).open("w", newline="", encoding="utf-8") as file:
    writer = csv.writer(file)
    writer.writerow(["source", "target", "score"])
    writer.writerows((u, v, len(neighbours[u] & neighbours[v])) for u, v in read_pairs("queries.csv"))
